package browser

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
)

//go:embed scripts/aim.js
var aimScript string

// A picture is of the window, as a visitor who had scrolled there would see it.
// That is what makes lazy images load, also in a panel that scrolls by itself.
const (
	shotWidth = 1280
	// The window starts short, and grows only for a page that needs it.
	minShotHeight, maxShotHeight = 800, 1600
	// shotOverlap shows again what a fixed header or banner may have covered.
	shotOverlap = 200
)

// Shot is a picture of a stretch of a page. Its positions are pixels from the page's top.
type Shot struct {
	PNG []byte
	// URL and Unfinished are as in [Page].
	URL        string
	Unfinished bool
	// The picture shows Top to Bottom, of a page that is Height high.
	Top, Bottom, Height int
	// Next is the top to ask for to see further down, or 0 at the page's end.
	Next int
}

// Screenshot is like [Browser.Render], but also fetches images and fonts, and
// returns a picture that starts at top. If top is 0, url's fragment decides.
func (b *Browser) Screenshot(ctx context.Context, url string, top int, fetch Fetch) (shot Shot, err error) {
	err = b.inTab(ctx, func(t *tab) error {
		if err := t.call(ctx, "Emulation.setScrollbarsHidden", devtools.Params{"hidden": true}, nil); err != nil {
			return err
		}
		if err := t.resize(ctx, minShotHeight); err != nil {
			return err
		}
		v := newVisit(t, fetch, b.options.MaxDocumentBytes)
		v.wantsPictures, v.mayRequest = true, true // layout asks for images, and no script is involved
		return v.run(ctx, url, func(ctx context.Context, d *document) (err error) {
			shot, err = d.shoot(ctx, max(top, 0))
			return err
		})
	})
	if err != nil {
		return Shot{}, err
	}
	return shot, nil
}

func (t *tab) resize(ctx context.Context, height int) error {
	metrics := devtools.Params{"width": shotWidth, "height": height, "deviceScaleFactor": 1, "mobile": false}
	return t.call(ctx, "Emulation.setDeviceMetricsOverride", metrics, nil)
}

// view is what scripts/aim.js reports, in pixels.
type view struct {
	URL            string
	Window, Height int
	// Top is where the picture is to start. Scrolled is where the window starts,
	// which near the page's end is above Top.
	Top, Scrolled int
	// WindowY is Scrolled, unless it is a panel that scrolls.
	WindowY int
}

func (d *document) aim(ctx context.Context, top int) (v view, err error) {
	err = d.tab.evaluate(ctx, d.world, fmt.Sprintf("(%s)(%d)", aimScript, top), &v)
	return v, err
}

func (d *document) shoot(ctx context.Context, top int) (Shot, error) {
	v, err := d.aim(ctx, top)
	if err == nil && v.Height > v.Window {
		v, err = d.bringIntoView(ctx, top, min(v.Height, maxShotHeight))
	}
	if err != nil {
		return Shot{}, err
	}
	if top >= v.Height {
		return Shot{}, fault.Hintf(fault.InvalidArgument, "The page is only %d pixels high; give a smaller offset.", v.Height)
	}
	shot := Shot{URL: v.URL, Unfinished: d.unfinished, Height: v.Height, Bottom: v.Scrolled + v.Window}
	// A page that snaps or steers its scrolling may have put the window elsewhere.
	shot.Top = v.Top
	if v.Top < v.Scrolled || v.Top >= shot.Bottom {
		shot.Top = v.Scrolled
	}
	if next := shot.Bottom - shotOverlap; shot.Bottom < shot.Height && next > top {
		shot.Next = next
	}
	y := v.WindowY + shot.Top - v.Scrolled
	clip := devtools.Params{"x": 0, "y": y, "width": shotWidth, "height": shot.Bottom - shot.Top, "scale": 1}
	var picture struct{ Data []byte }
	err = d.tab.call(ctx, "Page.captureScreenshot", devtools.Params{"clip": clip, "optimizeForSpeed": true}, &picture)
	shot.PNG = picture.Data
	return shot, err
}

// bringIntoView aims twice, since what the first scroll loads can move the rest.
func (d *document) bringIntoView(ctx context.Context, top, window int) (view, error) {
	if err := d.tab.resize(ctx, window); err != nil {
		return view{}, err
	}
	if _, err := d.aim(ctx, top); err != nil {
		return view{}, err
	}
	if err := d.rest(ctx); err != nil {
		return view{}, err
	}
	return d.aim(ctx, top)
}
