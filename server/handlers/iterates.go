package handlers

import (
	"context"

	"zigzag/engine/experiment"
	"zigzag/engine/iterates"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

func readIterates(ctx context.Context, call *Call, request *protocol.IteratesRequest) error {
	e, err := call.Parse(request.Link)
	if err != nil {
		return err
	}
	var path *iterates.Path
	var notes []msg.Text
	err = withTable(call.Job, request.Text, func() (err error) {
		path, notes, err = iterates.Read(request.Text, &e.Problem)
		return err
	})
	if err != nil {
		return err
	}
	l, reply := call.Conn.Language, protocol.Iterates{Count: len(path.W)}
	if references := e.References(); len(references) > 0 {
		if err := experiment.CheckWork(path.Work(references...)); err != nil {
			return err
		}
		comparison, err := path.Compare(iterates.RunnerFor(ctx, call.Job.Yield), references)
		if err != nil {
			return err
		}
		reply.Comparison, reply.Agrees, reply.Step = l.Translate(comparison.Text()), comparison.Agrees, comparison.Step-comparison.Offset
	}
	fitting := path.Within(experiment.MaxLinkSize - experiment.LinkReserve - len(e.Link()))
	reply.Path, reply.Fit, reply.Notes = string(fitting.Append(nil)), len(fitting.W), l.TranslateAll(notes)
	return call.Finish(reply, nil)
}
