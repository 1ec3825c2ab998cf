package pdfium

import (
	"slices"
	"strings"
)

// usedExports are the functions of PDFium that this package calls. The others, and the
// code that only they reach, are not compiled: that is over a quarter of it.
const usedExports = `
FORM_OnAfterLoadPage FORM_OnBeforeClosePage FPDFAction_GetType FPDFAction_GetURIPath FPDFAnnot_CountAttachmentPoints
FPDFAnnot_GetAttachmentPoints FPDFAnnot_GetFlags FPDFAnnot_GetFormFieldFlags FPDFAnnot_GetFormFieldType FPDFAnnot_GetFormFieldValue
FPDFAnnot_GetNumberValue FPDFAnnot_GetOptionCount FPDFAnnot_GetOptionLabel FPDFAnnot_GetRect FPDFAnnot_GetStringValue
FPDFAnnot_GetSubtype FPDFAnnot_HasKey FPDFAnnot_IsOptionSelected FPDFAnnot_SetFlags FPDFBitmap_Create FPDFBitmap_Destroy
FPDFBitmap_FillRect FPDFBitmap_GetBuffer FPDFBitmap_GetHeight FPDFBitmap_GetStride FPDFBookmark_GetDest FPDFBookmark_GetFirstChild
FPDFBookmark_GetNextSibling FPDFBookmark_GetTitle FPDFCatalog_IsTagged FPDFClipPath_CountPathSegments FPDFClipPath_CountPaths
FPDFClipPath_GetPathSegment FPDFDOC_InitFormFillEnvironment FPDFDest_GetDestPageIndex FPDFDest_GetLocationInPage
FPDFDoc_GetAttachmentCount FPDFFont_GetBaseFontName FPDFFont_GetFlags FPDFFont_GetIsEmbedded FPDFFont_GetWeight
FPDFFormObj_CountObjects FPDFFormObj_GetObject FPDFLink_CountQuadPoints FPDFLink_Enumerate FPDFLink_GetAction FPDFLink_GetAnnotRect
FPDFLink_GetQuadPoints FPDFPageObjMark_GetName FPDFPageObjMark_GetParamIntValue FPDFPageObjMark_SetIntParam FPDFPageObj_CountMarks
FPDFPageObj_GetBounds FPDFPageObj_GetClipPath FPDFPageObj_GetFillColor FPDFPageObj_GetMark FPDFPageObj_GetMarkedContentID
FPDFPageObj_GetMatrix FPDFPageObj_GetStrokeColor FPDFPageObj_GetStrokeWidth FPDFPageObj_GetType FPDFPageObj_HasTransparency
FPDFPageObj_SetIsActive FPDFPageObj_SetMatrix FPDFPageObj_SetStrokeWidth FPDFPage_CloseAnnot FPDFPage_CountObjects FPDFPage_Flatten
FPDFPage_GetAnnot FPDFPage_GetAnnotCount FPDFPage_GetObject FPDFPathSegment_GetPoint FPDFPathSegment_GetType FPDFPath_CountSegments
FPDFPath_GetDrawMode FPDFPath_GetPathSegment FPDFTextObj_GetFont FPDFTextObj_GetFontSize FPDFTextObj_GetRenderedBitmap
FPDFTextObj_GetTextRenderMode FPDFTextObj_SetTextRenderMode FPDFText_ClosePage FPDFText_CountChars FPDFText_LoadPage FPDF_ClosePage
FPDF_FFLDraw FPDF_GetFormType FPDF_GetLastError FPDF_GetMetaText FPDF_GetPageBoundingBox FPDF_GetPageCount FPDF_GetPageHeightF
FPDF_GetPageWidthF FPDF_InitLibrary FPDF_LoadMemDocument FPDF_LoadPage FPDF_PageToDevice FPDF_RenderPageBitmap
FPDF_StructElement_Attr_GetNumberValue FPDF_StructElement_Attr_GetValue FPDF_StructElement_CountChildren FPDF_StructElement_GetAltText
FPDF_StructElement_GetAttributeAtIndex FPDF_StructElement_GetAttributeCount FPDF_StructElement_GetChildAtIndex
FPDF_StructElement_GetChildMarkedContentID FPDF_StructElement_GetType FPDF_StructTree_Close FPDF_StructTree_CountChildren
FPDF_StructTree_GetChildAtIndex FPDF_StructTree_GetForPage _emscripten_stack_restore _initialize emscripten_stack_get_current free
malloc
`

// appendUsedExports appends the export section without the functions that we do not call, and returns the indexes of those that we do.
func appendUsedExports(out []byte, section decoder) (_ []byte, functions []int) {
	const kindFunction = 0
	used := strings.Fields(usedExports)
	var entries [][]byte
	for range section.number() {
		start := section.at
		name := section.name()
		kind, index := section.bytes(1)[0], section.number()
		if kind != kindFunction || slices.Contains(used, name) {
			entries = append(entries, section.data[start:section.at])
			if kind == kindFunction {
				functions = append(functions, index)
			}
		}
	}
	return append(appendNumber(out, len(entries)), slices.Concat(entries...)...), functions
}

// tableFunctions returns the indexes of the functions that can be called through a pointer.
func tableFunctions(elements decoder) (functions []int) {
	for range elements.number() {
		elements.skipNumbers(4) // its kind, and its offset as i32.const, a number and end
		for range elements.number() {
			functions = append(functions, elements.number())
		}
	}
	return functions
}

// keepReachable replaces each body that no call leads to from the roots with nil. A function's
// index is its place among the bodies, after those of the imports.
func keepReachable(bodies [][]byte, imports int, roots []int) [][]byte {
	kept := make([][]byte, len(bodies))
	for len(roots) > 0 {
		at := roots[len(roots)-1] - imports
		roots = roots[:len(roots)-1]
		if at < 0 || kept[at] != nil {
			continue
		}
		kept[at] = bodies[at]
		for body := instructionsOf(bodies[at]); !body.done(); {
			operands := decoder{data: body.data, at: body.at + 1}
			if op := body.instruction(); op == opCall || op == opRefFunc {
				roots = append(roots, operands.number())
			}
		}
	}
	return kept
}
