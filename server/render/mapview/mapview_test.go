package mapview

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/server/protocol"
)

// finalPicture streams a link's map, as the page would ask for it, and returns the last picture.
func finalPicture(t *testing.T, link string) (final *protocol.MapPicture, cells image.Image) {
	t.Helper()
	e := enginetest.Parse(t, link)
	err := Stream(t.Context(), e, Screen{Box: e.View.Box, Width: 64, Height: 32}, nil, func(header protocol.Message, file []byte, last bool) (err error) {
		if last {
			final = header.(*protocol.MapPicture)
			cells, err = png.Decode(bytes.NewReader(file))
		}
		return err
	})
	if err != nil || final == nil {
		t.Fatalf("%s: %v", link, err)
	}
	return final, cells
}

func shareOf(p *protocol.MapPicture, label string) float64 {
	i := slices.IndexFunc(p.Key, func(entry protocol.MapKeyEntry) bool { return entry.Label == label })
	if i < 0 {
		return 0
	}
	return p.Key[i].Share
}

// nearestEntry names the key's entry with the colour that is nearest to a cell's.
func nearestEntry(p *protocol.MapPicture, cell color.Color) (label string) {
	c, least := color.NRGBAModel.Convert(cell).(color.NRGBA), math.Inf(1)
	for _, entry := range p.Key {
		for _, hex := range entry.Colours {
			var r, g, b float64
			var rgb [3]uint8
			_, _ = fmt.Sscanf(hex, "#%02x%02x%02x", &rgb[0], &rgb[1], &rgb[2])
			r, g, b = float64(rgb[0])-float64(c.R), float64(rgb[1])-float64(c.G), float64(rgb[2])-float64(c.B)
			if d := r*r + g*g + b*b; d < least {
				label, least = entry.Label, d
			}
		}
	}
	return label
}

func TestBasinsHaveTheColoursThatTheKeyGivesThem(t *testing.T) {
	p, cells := finalPicture(t, "f=x^2+(y^2-1)^2&domain=-1,1,-1.2,3.6&run=gd,eta:0.015&steps=2000&map=basins")
	if size := cells.Bounds().Size(); size != (image.Point{64, 32}) || p.Made != 64*32 || p.Y.Edges != [2]float64{-1.2, 3.6} {
		t.Fatalf("%v cells, %d runs, over %v", size, p.Made, p.Y.Edges)
	}
	const upper, lower = "minimum at (0, 1)", "minimum at (0, −1)"
	if shareOf(p, upper) != 0.75 || shareOf(p, lower) != 0.25 {
		t.Errorf("the key is %v", p.Key)
	}
	if top, bottom := nearestEntry(p, cells.At(5, 0)), nearestEntry(p, cells.At(5, 31)); top != upper || bottom != lower {
		t.Errorf("the top is %q and the bottom %q", top, bottom)
	}
	if slow, quick := cells.At(0, 17), cells.At(32, 17); brightness(slow) >= brightness(quick) {
		t.Errorf("a slow start is %v and a quick one %v", slow, quick)
	}
}

func TestShadesDeepenWithTheLogarithmOfTheValue(t *testing.T) {
	s := scale{low: 1, high: 1000, logSpan: math.Log(1000)}
	if got := s.share(10); math.Abs(got-1.0/3) > 1e-12 {
		t.Errorf("10 lies %v of the way from 1 to 1000", got)
	}
}

func brightness(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// On this surface, gradient descent is stable for η below 1, and arrives in one step at η = 0.5.
const bowl = "f=x^2+y^2&domain=-5,5,-5,5&start=3,4&steps=1000"

func TestASweepOfOneSettingShowsWhereItDiverges(t *testing.T) {
	p, cells := finalPicture(t, bowl+"&run=gd&map=sweep,x:eta,x.min:0,x.max:2,n:20")
	if shareOf(p, "converged") != 0.5 || shareOf(p, "diverged") != 0.5 || nearestEntry(p, cells.At(10, 0)) != "diverged" {
		t.Errorf("the key is %v", p.Key)
	}
	if !slices.ContainsFunc(p.Ticks, func(tick protocol.MapTick) bool { return math.Abs(tick.Share-0.5) < 1e-9 }) {
		t.Errorf("the limit of stability is not among %v", p.Ticks)
	}
}

func TestAHeatMapIsBrightestWhereRunsDoBest(t *testing.T) {
	p, cells := finalPicture(t, bowl+"&run=momentum&map=sweep,x:eta,x.min:0,x.max:2.7,y:beta,y.min:0,y.max:0.9,n:9")
	if best, slow := cells.At(1, 8), cells.At(1, 0); brightness(best) <= brightness(slow) {
		t.Errorf("little momentum is %v and much is %v", best, slow)
	}
	if p.Legend == nil || !strings.Contains(p.Note, "limit of stability") || nearestEntry(p, cells.At(8, 8)) != "diverged" {
		t.Errorf("got %+v", p)
	}
}

func TestSeedsAreInReadingOrder(t *testing.T) {
	p, cells := finalPicture(t, "surface=rastrigin&run=pso&steps=25&map=seeds,n:23")
	found := 0
	for i, end := range p.Ends {
		green := nearestEntry(p, cells.At(i%cells.Bounds().Dx(), i/cells.Bounds().Dx())) == "found the global minimum"
		if green != end.Found {
			t.Errorf("seed %d ended at %v, but its cell says %v", i+1, end, green)
		}
		if green {
			found++
		}
	}
	if len(p.Ends) != 23 || found == 0 || found == 23 || !strings.HasPrefix(p.Note, fmt.Sprint(found, " of 23 seeds")) {
		t.Errorf("%d of %d: %s", found, len(p.Ends), p.Note)
	}
}

func TestARingOfMinimaIsOneBasin(t *testing.T) {
	picture, _ := finalPicture(t, "f=(x^2+y^2-4)^2&run=bfgs&map=basins")
	if len(picture.Key) != 1 || picture.Key[0].Label != "the valley of minima" {
		t.Errorf("the key is %+v", picture.Key)
	}
}
