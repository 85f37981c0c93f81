package handlers

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

func point(_ context.Context, call *Call, r *protocol.PointRequest) error {
	e, err := call.Parse(r.Link)
	if err != nil {
		return err
	}
	// The page has rounded the point to a pixel, so all its digits count.
	const placeDigits = 13
	w := r2.Vec{X: r.W[0], Y: r.W[1]}
	if e.Surface.IsCurve() {
		w.Y = 0 // the picture has the cost for y
	}
	cost, gradient := e.Surface.At(int(min(max(r.Step, 0), engine.MaxSteps))).Gradient(w)
	readings := []string{
		fmt.Sprintf("w = (%s, %s)", msg.Digits(w.X, placeDigits), msg.Digits(w.Y, placeDigits)),
		"C = " + msg.Number(cost),
		fmt.Sprintf("∇C = (%s, %s)", msg.Number(gradient.X), msg.Number(gradient.Y)),
	}
	if e.Surface.IsCurve() {
		readings[0], readings[2] = "x = "+msg.Digits(w.X, placeDigits), "C′ = "+msg.Number(gradient.X)
	}
	if !engine.Finite(cost) {
		readings = append(readings[:1], call.Conn.Language.Translate(msg.T("The cost has no value here.")))
	}
	return call.Finish(protocol.Point{Readings: readings}, nil)
}
