package handlers

import (
	"context"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

func readData(_ context.Context, call *Call, request *protocol.DataRequest) error {
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	var reply protocol.Data
	err = withTable(call.Job, request.Text, func() (err error) {
		reply, err = describeData(e, request, call.Conn.Language)
		return err
	})
	if err != nil {
		return err
	}
	return call.Finish(reply, nil)
}

func describeData(e *experiment.Experiment, request *protocol.DataRequest, l *lang.Language) (protocol.Data, error) {
	t, err := experiment.ReadData(request.Text)
	if err != nil {
		return protocol.Data{}, err
	}
	x, y, _ := experiment.LikelyColumns(t)
	if c := request.Columns; c != nil && min(c[0], c[1]) >= 0 && max(c[0], c[1]) < len(t.Columns) {
		x, y = c[0], c[1]
	}
	rows, notes := experiment.PickRows(t, x, y)
	sample := rows.Sample(e.RoomFor(rows), request.Seed)
	reply := protocol.Data{
		Picked: [2]int{x, y}, Count: len(rows.Points), Fit: len(sample.Points), Rows: sample.Data(), Names: rows.Names(),
		Notes: l.TranslateAll(notes), Binary: rows.Binary(),
	}
	for _, column := range t.Columns {
		if column.Name == "" {
			column.Name = l.Translate(column.Label())
		}
		reply.Columns = append(reply.Columns, msg.Quote(column.Name))
	}
	if err := sample.Check(); err != nil {
		reply.Problem = l.Translate(msg.Of(err))
	} else if err := e.CheckModelOn(sample); err != nil {
		reply.ModelProblem = l.Translate(msg.Of(err))
	}
	return reply, nil
}
