package class

import (
	"bytes"
	"context"
	"encoding/csv"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"zigzag/engine"
	"zigzag/server/handlers"
	"zigzag/surfaces/base/param"
)

// results sends the leaderboard as CSV.
func results(_ context.Context, call *handlers.Call, _ *ResultsRequest, c *class) error {
	rows := [][]string{{"rank", "nickname", "method", "cost", "evals", "reached_minimum", "link", "control"}}
	c.mu.Lock()
	for _, s := range c.round.leaderboard().standings {
		cost := ""
		if engine.Finite(float64(s.Cost)) {
			cost = param.Format(float64(s.Cost))
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), asText(s.Nickname), s.Method, cost, strconv.Itoa(s.Evals),
			strconv.FormatBool(s.Reached), c.round.Activity.Challenge.linkOf(c.round.answers[s.Member].Submission), string(s.Control),
		})
	}
	c.mu.Unlock()
	file := bytes.NewBufferString("\ufeff") // without the mark, spreadsheets garble names that are not ASCII
	if err := csv.NewWriter(file).WriteAll(rows); err != nil {
		return err
	}
	return call.Finish(Results{}, file.Bytes())
}

// asText keeps a spreadsheet from running a nickname as a formula, even one that splits cells at semicolons.
func asText(nickname string) string {
	parts := strings.Split(nickname, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(width.Fold.String(part), `" `), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
