// Package archive reads the parts of a zip file within one budget.
package archive

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"strings"
	"unsafe"

	"github.com/klauspost/compress/zip"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

const (
	// maxParts bounds the directory, whose entries take six times their size in memory.
	maxParts = 50_000
	// leastCharge is what even an empty part takes from the budget, so that reads are bounded in number.
	leastCharge = 256
	// chunkBytes is how much is unpacked between two looks at the context.
	chunkBytes = 1 << 20
)

// Archive is an open zip file. Its first failure sticks: from then on every part
// reads as empty, so that a reader need only ask [Archive.Err] now and then.
type Archive struct {
	ctx   context.Context
	parts map[string]*zip.File
	// left is how many more bytes may be unpacked. A part counts each time that it is read.
	left int64
	err  error
}

// Open reads the directory of a zip file, from which at most maxUnpacked bytes will be unpacked.
func Open(ctx context.Context, data []byte, maxUnpacked int64) (*Archive, error) {
	if bytes.Count(data, []byte(entrySignature)) > maxParts {
		return nil, fault.Hintf(fault.TooComplex, "The zip file has more than %d parts; use another source.", maxParts)
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // No name is ever used as a path.
		return nil, damaged(err)
	}
	a := &Archive{ctx: ctx, parts: make(map[string]*zip.File, len(reader.File)), left: maxUnpacked}
	for _, file := range reader.File {
		a.parts[key(file.Name)] = file
	}
	return a, nil
}

// key folds the ways in which programs spell one name: with escapes, backslashes or capitals.
func key(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(document.PercentDecoded(name), `\`, "/"), "/"))
}

// Resolve returns the name of the part that a reference in another part means.
func Resolve(from, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if strings.HasPrefix(reference, "/") {
		from = ""
	}
	return path.Join("/", path.Dir(from), reference)[1:]
}

func damaged(cause error) error {
	return fault.Hintf(fault.Unreadable, "The file is a zip archive that is cut off or damaged; use another source.").Because(cause)
}

// Context returns the context that the archive stops with.
func (a *Archive) Context() context.Context { return a.ctx }

// Err returns the first failure, or the context's error.
func (a *Archive) Err() error {
	if a.err == nil {
		a.err = a.ctx.Err()
	}
	return a.err
}

// Fail records err, unless it is nil or there has been a failure already.
func (a *Archive) Fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// Has reports whether there is a part of that name.
func (a *Archive) Has(name string) bool { return a.parts[key(name)] != nil }

// XML returns the root element of a part, or no node if there is no such part.
func (a *Archive) XML(name string) xmltree.Node {
	source := a.Text(name)
	if source == "" {
		return xmltree.Node{}
	}
	root, err := xmltree.Parse(a.ctx, source)
	a.Fail(err)
	return root
}

// Text returns a part as UTF-8, or "" if there is no such part.
func (a *Archive) Text(name string) string {
	file := a.parts[key(name)]
	if file == nil || a.Err() != nil {
		return ""
	}
	data, err := a.unpack(file)
	a.Fail(err)
	data = media.Decode(data, "", media.XML)
	return unsafe.String(unsafe.SliceData(data), len(data)) // Nothing else holds these bytes.
}

func (a *Archive) unpack(file *zip.File) ([]byte, error) {
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return nil, Encrypted()
	}
	charge := max(file.UncompressedSize64, leastCharge)
	if charge > uint64(a.left) {
		return nil, fault.New(fault.DecompressedSize)
	}
	a.left -= int64(charge)
	reader, err := file.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer reader.Close()
	// With room for one byte too many, the reader comes to its checks of the size and the checksum.
	data := make([]byte, file.UncompressedSize64+1)
	for filled := 0; a.ctx.Err() == nil; {
		n, err := reader.Read(data[filled:min(filled+chunkBytes, len(data))])
		filled += n
		switch {
		case errors.Is(err, io.EOF):
			return data[:filled], nil
		case errors.Is(err, zip.ErrFormat), filled == len(data):
			return nil, fault.Hintf(fault.TooComplex, "A part of the file unpacks to more than its stated size; use another source.")
		case err != nil:
			return nil, damaged(err)
		}
	}
	return nil, a.ctx.Err()
}

// Encrypted returns the failure for a file that cannot be read without a key.
func Encrypted() error {
	return fault.Hintf(fault.Unreadable, "The file is encrypted, with a password or DRM; look for an open copy.")
}

// NoMainPart returns the failure for a document that lacks the part with its content.
func NoMainPart() error {
	return fault.Hintf(fault.Unreadable, "The file is damaged: its main part is missing; use another source.")
}
