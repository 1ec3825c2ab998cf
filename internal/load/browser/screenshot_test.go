package browser

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/testkit"
)

func (s *site) shoot(t *testing.T, b *Browser, url string, top int) (Shot, image.Image) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), generous)
	defer cancel()
	shot, err := b.Screenshot(ctx, url, top, s.fetch)
	if err != nil {
		t.Fatalf("screenshot: %v (%v)", err, fault.From(err).Cause)
	}
	picture, err := png.Decode(bytes.NewReader(shot.PNG))
	if err != nil || picture.Bounds().Size() != image.Pt(shotWidth, shot.Bottom-shot.Top) {
		t.Fatalf("%d to %d: got %v, %v", shot.Top, shot.Bottom, picture.Bounds(), err)
	}
	return shot, picture
}

const (
	bands      = 10
	bandHeight = 1000
)

// banded serves a page of lazy images, each of whose red says how far down it is.
func (s *site) banded(path, style string) string {
	body := `<style>body{margin:0} img{display:block} p{position:absolute;left:600px}` + style + `</style><main><p>` + story + `</p>`
	for i := range bands {
		source := s.file(fmt.Sprint(path, "/", i), "image/svg+xml", fmt.Sprintf(
			`<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%%" height="100%%" fill="rgb(%d,0,0)"/></svg>`, 10*i))
		body += fmt.Sprintf(`<img id="é%d" loading=lazy width=500 height=%d src="%s">`, i, bandHeight, source)
	}
	return s.page(path, body+"</main>")
}

func wantBands(t *testing.T, shot Shot, picture image.Image) {
	t.Helper()
	for _, y := range []int{shot.Top, (shot.Top + shot.Bottom) / 2, shot.Bottom - 1} {
		if got, want := color.RGBAModel.Convert(picture.At(10, y-shot.Top)), (color.RGBA{R: uint8(y / bandHeight * 10),
			A: 255}); got != want {
			t.Errorf("from %d: at %d is %v, want %v", shot.Top, y, got, want)
		}
	}
}

func TestScreenshotShowsAnyStretch(t *testing.T) {
	onBothPrograms(t, func(t *testing.T, program string) {
		s, b := newSite(t), sharedBrowser(t, program)
		page, panel := s.banded("/page", "html{scroll-behavior:smooth}"), s.banded("/panel",
			"main{position:relative;height:100vh;overflow:auto}")
		for _, c := range []struct {
			url                string
			asked, top, bottom int
		}{
			{page, 0, 0, 1600}, {page + "#é1", 6500, 6500, 8100}, {page, 9500, 9500, 10000}, {page + "#%C3%A97", 0, 6900, 8500},
			{panel, 6500, 6500, 8100}, {panel + "#é9", 0, 8900, 10000},
		} {
			shot, picture := s.shoot(t, b, c.url, c.asked)
			next := (c.bottom - shotOverlap) * min(1, bands*bandHeight-c.bottom)
			if shot.Top != c.top || shot.Bottom != c.bottom || shot.Height != bands*bandHeight || shot.Next != next || shot.Unfinished {
				t.Errorf("%+v: got %d to %d of %d, next %d", c, shot.Top, shot.Bottom, shot.Height, shot.Next)
			}
			wantBands(t, shot, picture)
		}
		_, err := b.Screenshot(t.Context(), page, bands*bandHeight, s.fetch)
		wantReason(t, err, fault.InvalidArgument)
	})
}

func TestScreenshotFetchesPicturesThroughTheGuard(t *testing.T) {
	s, canary := newSite(t), testkit.NewCanary(t)
	url := s.page("/", `<style>@font-face{font-family:f;src:url(/font.woff)} p{font-family:f;background:url(/back.png)}</style>
		<p>`+story+`<img src="`+canary.URL+`"><video src=/film.mp4></video>`)
	shot, _ := s.shoot(t, sharedBrowser(t, shellProgram), url, 0)
	for part, want := range map[string]bool{"font.woff": true, "back.png": true, canary.URL: true, "film.mp4": false} {
		if got := len(s.asked(part)); (got > 0) != want {
			t.Errorf("Fetch was asked %d times for %s", got, part)
		}
	}
	if canary.Touches() > 0 || shot.Height != minShotHeight || shot.Next != 0 {
		t.Errorf("%d touches; %d high, next %d", canary.Touches(), shot.Height, shot.Next)
	}
}

func TestScreenshotOfNoiseFitsInAMessage(t *testing.T) {
	noise, encoded := image.NewRGBA(image.Rect(0, 0, shotWidth, maxShotHeight)), new(bytes.Buffer)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for i := 3; i < len(noise.Pix); i += 4 {
		noise.Pix[i] = 255
	}
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(encoded, noise); err != nil {
		t.Fatal(err)
	}
	s := newSite(t)
	url := s.page("/", `<body style=margin:0><img src="`+s.file("/noise", "image/png", encoded.String())+`"><p>`+story)
	if _, picture := s.shoot(t, sharedBrowser(t, shellProgram), url, 0); color.RGBAModel.Convert(picture.At(9, 1500)) != noise.At(9, 1500) {
		t.Error("the picture is not the page's")
	}
}
