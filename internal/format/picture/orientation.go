package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation is Exif's tag of that name: how a camera that stored its pixels
// unturned was held.
type orientation uint16

// Each is named for what makes the stored picture upright.
const (
	upright orientation = iota + 1
	mirror
	turnHalf
	flip
	transpose
	turnRight
	transverse
	turnLeft
)

// exifOrientation finds the tag in the first directory of an Exif block, or returns 0.
func exifOrientation(exif []byte) orientation {
	const tag, headerSize, entrySize, valueAt = 0x0112, 8, 12, 8
	tiff := bytes.TrimPrefix(exif, []byte("Exif\x00\x00"))
	var order binary.ByteOrder
	switch {
	case len(tiff) < headerSize:
		return 0
	case string(tiff[:2]) == "II":
		order = binary.LittleEndian
	case string(tiff[:2]) == "MM":
		order = binary.BigEndian
	default:
		return 0
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[directory+2:]
	for count := order.Uint16(tiff[directory:]); count > 0 && len(entries) >= entrySize; count-- {
		if value := orientation(order.Uint16(entries[valueAt:])); order.Uint16(entries) == tag && value <= turnLeft {
			return value
		}
		entries = entries[entrySize:]
	}
	return 0
}

func (o orientation) isUpright() bool  { return o <= upright }
func (o orientation) swapsSides() bool { return o >= transpose }

// size returns the upright size of a picture.
func (o orientation) size(stored image.Point) image.Point {
	if o.swapsSides() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// place returns where a stored pixel belongs in the upright picture.
func (o orientation) place(p, stored image.Point) image.Point {
	if o == mirror || o == turnHalf || o == transverse || o == turnLeft {
		p.X = stored.X - 1 - p.X
	}
	if o == turnHalf || o == flip || o == turnRight || o == transverse {
		p.Y = stored.Y - 1 - p.Y
	}
	return o.size(p)
}
