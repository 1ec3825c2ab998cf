package css

// Effects is a set of properties, each named for the values that matter here.
type Effects uint64

// The effects that can hide text.
const (
	NoDisplay     Effects = 1 << iota // display: none
	NoContent                         // content-visibility: hidden
	Invisible                         // visibility: hidden
	Faded                             // opacity: 0
	FilteredOut                       // filter: opacity(0)
	TinyFont                          // font-size: 0
	FarLeft                           // left: -9999px
	FarRight                          // right: 9999px
	FarTop                            // top: -9999px
	PastBottom                        // top: 9999px, which only scrolling reaches
	FarMargin                         // margin-left: -9999px
	FarIndent                         // text-indent: -9999px
	ScaledAway                        // transform: scale(0), or a translation off any screen
	Shifted                           // transform: translateX(-200vw), which is also how a slider moves
	Clipped                           // clip: rect(0 0 0 0)
	ClippedByPath                     // clip-path: inset(50%)
	NoHeight                          // height: 0
	NoMaxHeight                       // max-height: 0
	NoWidth                           // width: 0
	NoMaxWidth                        // max-width: 0

	// The rest decide whether one of those takes effect, or lasts.

	OverflowCut      // overflow: hidden
	Positioned       // position: absolute, or any other but static
	Fixed            // position: fixed
	Padded           // padding-top: 56%, which gives a box of no height its size
	Animated         // animation: fade-in 1s
	Transitions      // transition: opacity 1s, of a property that can hide
	Transformed      // transform: translateY(20px)
	PaintedText      // background-clip: text, or a shadow or stroke that draws the letters
	TextColour       // color
	BackgroundColour // background-color
	BackgroundImage  // background-image
	DefinesVariable  // --name: value
	UsesVariable     // var() in the value of one of the others

	// Struck is text-decoration: line-through, which hides nothing.
	Struck

	// Hiding are all the effects that can hide text, apart from colours.
	Hiding = OverflowCut - 1
)

// Style is what some declarations say about whether text can be seen.
type Style struct {
	// Set are the properties that have a value, and On those whose value has the effect:
	// "display: block" has NoDisplay in Set but not in On.
	Set, On Effects
	// Inherits are those that are set to take the parent's value.
	Inherits         Effects
	Text, Background Colour
}

// Has reports whether any of these effects is on.
func (s Style) Has(effects Effects) bool { return s.On&effects != 0 }

// Sets reports whether any of these properties has a value.
func (s Style) Sets(effects Effects) bool { return s.Set&effects != 0 }

// Apply lets the properties of later that are in only override those of s.
func (s *Style) Apply(later Style, only Effects) {
	only &= later.Set
	s.Set |= only
	s.On = s.On&^only | later.On&only
	s.Inherits = s.Inherits&^only | later.Inherits&only
	if only&TextColour != 0 {
		s.Text = later.Text
	}
	if only&BackgroundColour != 0 {
		s.Background = later.Background
	}
}

// put gives a property a value, which has the effect or not.
func (s *Style) put(effect Effects, on bool) {
	s.Set |= effect
	s.Inherits &^= effect
	s.On &^= effect
	if on {
		s.On |= effect
	}
}

// add is put for one of several properties with the same effect, which cannot undo
// the others: "margin-top: 0" leaves "margin-left: -9999px" in force.
func (s *Style) add(effect Effects, on bool) {
	if on {
		s.put(effect, true)
	}
}

// putInherited records a value such as "inherit", and reports whether this is one.
func (s *Style) putInherited(effect Effects, value string) bool {
	if value != "inherit" && value != "unset" && value != "currentcolor" {
		return false
	}
	s.put(effect, false)
	s.Inherits |= effect
	if effect == TextColour {
		s.Text = Unknown
	}
	return true
}
