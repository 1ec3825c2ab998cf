package pdf

import (
	"bytes"
	"compress/zlib"
	"crypto/md5"
	"crypto/rc4"
	"fmt"
	"slices"
	"strings"
)

// sample describes a PDF for a test to read. Its pages are 612 by 792 points, and
// can use the fonts and pictures in resources.
type sample struct {
	// pages are content streams.
	pages []string
	// catalog, page and info are further entries of those dictionaries.
	catalog, page, info string
	// objects are numbered from firstObject. The pages are 100, 101 and so on.
	objects []string
	// encrypted protects the file, with userPassword needed to open it.
	encrypted    bool
	userPassword string
	// spoil, if set, changes each page's compressed content.
	spoil func([]byte) []byte
}

const firstObject = 10

// The fonts Wide and Narrow take UTF-16, and Bare does not say what it takes.
const resources = `<< /Font <<
/Text << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>
/Bold << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >>
/Mono << /Type /Font /Subtype /Type1 /BaseFont /Courier >>
/Wide << /Type /Font /Subtype /Type0 /BaseFont /X /Encoding /Identity-H /ToUnicode /Identity-H /DescendantFonts [5 0 R] >>
/Narrow << /Type /Font /Subtype /Type0 /BaseFont /X /Encoding /Identity-H /ToUnicode 7 0 R /DescendantFonts [6 0 R] >>
/Bare << /Type /Font /Subtype /Type0 /BaseFont /X /Encoding /Identity-H /DescendantFonts [6 0 R] >> >>
/XObject << /Picture 8 0 R >> /Properties << /On 10 0 R /Off 11 0 R >> /ExtGState << /Clear << /ca 0 >> /Half << /ca 0.5 >> >>
/Pattern << /Fade << /PatternType 2 /Shading << /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 600 0]
  /Function << /FunctionType 2 /Domain [0 1] /C0 [1 0 0] /C1 [0 0 1] /N 1 >> >> >> >> >>`

// photo covers the page with an image.
const photo = "q 612 0 0 792 0 0 cm /Picture Do Q\n"

// show draws lines in a font, from x and y down.
func show(font string, size, x, y float64, lines ...string) string {
	var s strings.Builder
	for i, line := range lines {
		digits := "%04x"
		if font == "Text" || font == "Bold" || font == "Mono" {
			digits, line = "%02x", strings.ReplaceAll(line, "•", "\u0095")
		}
		fmt.Fprintf(&s, "BT /%s %g Tf %g %g Td <", font, size, x, y-float64(i)*1.2*size)
		for _, char := range line {
			fmt.Fprintf(&s, digits, char)
		}
		s.WriteString("> Tj ET\n")
	}
	return s.String()
}

// text draws lines of body text.
func text(x, y float64, lines ...string) string { return show("Text", 10, x, y, lines...) }

func pages(contents ...string) sample { return sample{pages: contents} }

func (s sample) bytes() []byte {
	var out bytes.Buffer
	offsets := map[int]int{}
	put := func(number int, body string) {
		offsets[number] = out.Len()
		fmt.Fprintf(&out, "%d 0 obj\n%s\nendobj\n", number, body)
	}
	key, trailer := s.encryption()
	putStream := func(number int, entries, content string) {
		data := deflate(content)
		if s.spoil != nil && number >= 100 {
			data = s.spoil(data)
		}
		if s.encrypted {
			objectKey := md5.Sum(append(slices.Clone(key), byte(number), byte(number>>8), 0, 0, 0))
			data = rc4Of(objectKey[:10], data)
		}
		put(number, fmt.Sprintf("<< %s /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream", entries, len(data), data))
	}

	out.WriteString("%PDF-1.4\n")
	var kids strings.Builder
	streams, size := map[string]int{}, 100+len(s.pages)
	for i, content := range s.pages {
		if streams[content] == 0 {
			streams[content] = size
			putStream(size, "", content)
			size++
		}
		put(100+i, fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources 4 0 R /Contents %d 0 R %s >>",
			streams[content], s.page))
		fmt.Fprintf(&kids, "%d 0 R ", 100+i)
	}
	put(1, "<< /Type /Catalog /Pages 2 0 R "+s.catalog+" >>")
	put(2, fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", &kids, len(s.pages)))
	put(3, "<< "+s.info+" >>")
	put(4, resources)
	const cidFont = `<< /Type /Font /Subtype /CIDFontType2 /BaseFont /X /DW %d /W [105 [250] 108 [250]]
/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>
/FontDescriptor << /Type /FontDescriptor /FontName /X /Flags 4 /Ascent 880 /Descent -120 /FontBBox [0 -120 1000 880] >> >>`
	put(5, fmt.Sprintf(cidFont, 1000))
	put(6, fmt.Sprintf(cidFont, 500))
	putStream(7, "", "begincmap 5 beginbfrange <0000> <00ff> <0000> <0500> <05ff> <0500> <0600> <06ff> <0600> "+
		"<fb00> <fbff> <fb00> <fe00> <feff> <fe00> endbfrange endcmap")
	putStream(8, "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8", "\x80")
	for i, body := range s.objects {
		put(firstObject+i, body)
	}

	start := out.Len()
	fmt.Fprintf(&out, "xref\n0 %d\n", size)
	for number := range size {
		if offset, used := offsets[number]; used {
			fmt.Fprintf(&out, "%010d 00000 n \n", offset)
		} else {
			out.WriteString("0000000000 65535 f \n")
		}
	}
	fmt.Fprintf(&out, "trailer\n<< /Size %d /Root 1 0 R /Info 3 0 R %s >>\nstartxref\n%d\n%%%%EOF\n", size, trailer, start)
	return out.Bytes()
}

// encryption follows revision 2 of the standard security handler, in 7.6.3 of
// ISO 32000-1, with copying forbidden.
func (s sample) encryption() (key []byte, trailer string) {
	if !s.encrypted {
		return nil, ""
	}
	const padding = "\x28\xbf\x4e\x5e\x4e\x75\x8a\x41\x64\x00\x4e\x56\xff\xfa\x01\x08" +
		"\x2e\x2e\x00\xb6\xd0\x68\x3e\x80\x2f\x0c\xa9\xfe\x64\x53\x69\x7a"
	const id, permissions = "0123456789abcdef", "\xc0\xff\xff\xff"
	user := []byte(s.userPassword + padding)[:32]
	ownerKey := md5.Sum([]byte("owner" + padding)[:32])
	owner := rc4Of(ownerKey[:5], user)
	sum := md5.Sum(slices.Concat(user, owner, []byte(permissions+id)))
	key = sum[:5]
	return key, fmt.Sprintf("/ID [(%s) (%s)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -64 /O <%x> /U <%x> >>",
		id, id, owner, rc4Of(key, []byte(padding)))
}

func rc4Of(key, data []byte) []byte {
	cipher, _ := rc4.NewCipher(key)
	out := make([]byte, len(data))
	cipher.XORKeyStream(out, data)
	return out
}

func deflate(content string) []byte {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = w.Write([]byte(content))
	w.Close()
	return out.Bytes()
}
