package format

import (
	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/format/office"
	"github.com/safefetch/safefetch/internal/format/picture"
)

// The bytes of memory that a conversion usually takes, for each of its source.
const (
	treeBytes = 32
	textBytes = 4
)

func treeCost(in input) capacity.Claim {
	return in.converter.Room.Work(treeBytes * int64(len(in.Data)))
}

func textCost(in input) capacity.Claim {
	return in.converter.Room.Work(textBytes * int64(len(in.Data)))
}

func pictureCost(in input) capacity.Claim { return in.converter.Room.Work(picture.Cost(in.Data)) }

func officeCost(in input) capacity.Claim {
	return in.converter.Room.Work(office.Cost(in.Data, in.converter.MaxUnpacked))
}

func sandboxCost(in input) capacity.Claim {
	return capacity.Claim{Queue: in.converter.Room.Sandboxes, Weight: 1}
}
