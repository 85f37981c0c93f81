package server

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/color"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
	"zigzag/server/protocol"
	"zigzag/server/socket/sockettest"
)

func mapRequest(link string) request {
	return request{"type": "map", "link": link, "box": []int{-5, 5, -5, 5}, "width": 64, "height": 32}
}

func TestAMapsCellsAreTheRunsOfTheAPI(t *testing.T) {
	s := newSite(t, Config{})
	type result struct {
		Status string
		Best   struct{ W [2]float64 }
	}
	const link = "surface=himmelblau&run=newton&view=-2,1,0,3&map=basins,n:5"
	reply := s.get("/api/map?" + link)
	made := decode[struct {
		Link  string
		Cells []struct {
			result
			At map[string]float64
		}
	}](t, reply.body)
	rows, err := csv.NewReader(strings.NewReader(s.get("/api/map.csv?" + link).body)).ReadAll()
	if err != nil || len(made.Cells) != 25 || len(rows) != 26 {
		t.Fatalf("%d cells, %d rows, error %v", len(made.Cells), len(rows), err)
	}
	for i, cell := range made.Cells {
		start := fmt.Sprintf("%v,%v", cell.At["start.x"], cell.At["start.y"])
		run := decode[struct{ Runs []result }](t, s.get("/api/run?surface=himmelblau&run=newton&start="+start).body).Runs[0]
		if cell.result != run || strings.Join(rows[i+1][:3], ",") != start+","+run.Status {
			t.Errorf("from %s: cell %+v, row %v, run %+v", start, cell.result, rows[i+1], run)
		}
	}
	if again := s.get("/api/map?" + made.Link); again.body != reply.body {
		t.Errorf("the canonical link %s gives another map", made.Link)
	}
}

func TestABadMapIsRefusedAtOnce(t *testing.T) {
	s := newSite(t, Config{})
	for _, link := range []string{"map=swep", "map=seeds", "steps=100000&map=basins,n:1000"} {
		if r := s.get("/api/map?" + link); r.status != http.StatusBadRequest || decode[map[string]string](t, r.body)["error"] == "" {
			t.Errorf("%s: status %d, %.200s", link, r.status, r.body)
		}
	}
}

func TestABasinsColourIsThatOfItsRunsEnd(t *testing.T) {
	const link = "surface=himmelblau&run=newton"
	frames := ask(t, newSite(t, Config{}).dial(), mapRequest(link+"&map=basins"))
	last := frames[len(frames)-1]
	header := sockettest.Header[protocol.MapPicture](last)
	picture, err := png.Decode(bytes.NewReader(last.Payload))
	if err != nil || picture.Bounds().Dx() != 64 || len(header.X.Values) != 64 || len(header.Y.Values) != 32 {
		t.Fatalf("%s, error %v", last.Header, err)
	}
	ends := map[color.Color]string{}
	for row := 0; row < 32; row += 3 {
		for column := 0; column < 64; column += 3 {
			o := enginetest.Run(t, link+"&start="+header.X.Values[column]+","+header.Y.Values[row]).Outcome
			end, colour := string(o.Status), picture.At(column, 31-row)
			if o.Status == engine.Converged {
				end = fmt.Sprintf("%.1f", o.Last.W)
			}
			if earlier, seen := ends[colour]; seen && earlier != end {
				t.Errorf("%v stands for both %s and %s", colour, earlier, end)
			}
			ends[colour] = end
		}
	}
	if len(header.Key) < 5 {
		t.Errorf("the key is %+v", header.Key)
	}
}

func TestEveryMethodCanBeMapped(t *testing.T) {
	c := newSite(t, Config{}).dial()
	for _, m := range methods.Methods() {
		link := "steps=5&" + methods.Home(m) + "&run=" + m.ID
		specs := []string{"sweep,n:8", "basins"}
		if m.Variables == 1 { // it has no settings, so a constant is swept
			link = "steps=5&f=x^2-ax&let=a:1&run=" + m.ID
		}
		if m.Kind == engine.Global || m.IgnoresStart {
			specs = specs[:1]
		}
		if m.Random != nil && m.Random(enginetest.Parse(t, link).Runs[0].Values) {
			specs = append(specs, "seeds,n:8")
		}
		for _, spec := range specs {
			frames := ask(t, c, mapRequest(link+"&map="+spec))
			if header := sockettest.Header[protocol.MapPicture](frames[len(frames)-1]); header.Made != header.Total || len(header.Key) == 0 {
				t.Errorf("%s, %s: %d of %d runs, key %v", m.ID, spec, header.Made, header.Total, header.Key)
			}
		}
	}
}

func TestASupersededMapIsDropped(t *testing.T) {
	c := newSite(t, Config{}).dial()
	heavy := mapRequest("steps=100000&stop=grad:0&run=gd,eta:0.2&map=basins")
	heavy["width"], heavy["height"] = 700, 700
	first, _ := c.Send(heavy)
	if frame, err := c.Next(); err != nil || frame.Last {
		t.Fatalf("the heavy map ended at once: %s, error %v", frame.Header, err)
	}
	second, _ := c.Send(mapRequest("run=cg&map=basins"))
	for begun, ended := false, false; !ended; {
		frame, err := c.Next()
		if err != nil || frame.ID == first && (begun || frame.Last) {
			t.Fatalf("the superseded map went on: %.200s, error %v", frame.Header, err)
		}
		begun, ended = begun || frame.ID == second, frame.Last
	}
}
