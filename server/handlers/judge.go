package handlers

import (
	"context"

	"zigzag/server/protocol"
	"zigzag/server/question"
)

// judge solves a lesson's question, and says how a response to it came out.
func judge(ctx context.Context, call *Call, request *protocol.JudgeRequest) error {
	e, err := call.Parse(request.Question.Link)
	if err != nil {
		return err
	}
	q, err := question.Read(request.Question, e)
	if err != nil {
		return err
	}
	runner := question.Runner{Context: ctx, Yield: call.Job.Yield}
	var reply protocol.Judgement
	if reply.Solution, err = q.Solve(runner); err != nil {
		return err
	}
	if request.Response == nil {
		return call.Finish(reply, nil)
	}
	response, err := q.Admit(*request.Response)
	if err != nil {
		return err
	}
	if reply.Right = question.IsRight(response, reply.Solution); response.Link == "" {
		return call.Finish(reply, nil)
	}
	tried, err := call.Parse(response.Link)
	if err != nil {
		return err
	}
	checks, err := q.CheckGoal(runner, tried)
	if err != nil {
		return err
	}
	reply.Right = new(question.AllMet(checks))
	for _, check := range checks {
		reply.Checks = append(reply.Checks, protocol.GoalCheck{Text: call.Conn.Language.Translate(check.Text), Met: check.Met})
	}
	return call.Finish(reply, nil)
}
