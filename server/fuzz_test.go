package server

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"zigzag/server/class"
	"zigzag/server/protocol"
	"zigzag/server/socket/sockettest"
)

// Who sends a fuzzed message.
const (
	asVisitor byte = iota
	asLecturer
	asStudent
	roles
)

const screenFields, boxFields = `"centre":[0,0],"quantum":0.01,"at":[-1]`, `"box":[-1,1,-1,1],"width":90,"height":60`
const entryFields = `"version":1,"nickname":"n","run":"gd"`

// seedMessages begin after `"type":`.
var seedMessages = map[byte][]string{
	asVisitor: {
		`"run","link":"f=ax^2&run=bfgs","fill":true`, `"draft","link":"run=ga",` + screenFields,
		`"details","link":"run=ga","windows":[{"run":0,"from":2,"stride":1,"count":2,"panels":true,"why":true,"phase":2,"pick":3}]`,
		`"charts","link":"surface=camel&by=evals"`, `"backdrop","link":"f=1/x&layers=field","step":3,` + boxFields, `"mesh","link":"",` + boxFields,
		`"map","link":"surface=himmelblau&run=newton&map=basins,n:8",` + boxFields, `"map","link":"steps=9&run=anneal&map=seeds,n:5",` + boxFields,
		`"map","link":"steps=9&run=momentum&map=sweep,x:eta,y:beta,n:4","dark":true,` + boxFields,
		`"class-host","secret":"` + lecturerSecret + `"`, `"class-follow","token":"` + lecturerSecret + `"`, `"cancel"`, `[`,
		`"judge","question":{"kind":"goal","link":"run=gd","answer":"converged and cost@3 < 2"},"response":{"link":"run=gd,eta:0.1"}`,
		`"judge","question":{"kind":"choice","link":"","choices":3,"right":[1]},"response":{"choice":2}`,
		`"judge","question":{"kind":"number","link":"run=gd&run=cg","answer":"2.cost@1 ± 10%"},"response":{"number":2}`,
		`"judge","question":{"kind":"point","link":"f=x^4-x","answer":"(1, 1) ± 0.5"},"response":{"point":[1,0]}`,
		`"data","link":"data=1,2;2,3&model=a*x^b","text":"t;m;n\n1;2,5;0\n2;3;1\n4;7;1","columns":[0,2],"seed":3`,
		`"iterates","link":"run=gd,eta:0.1&run=adam","text":"k,x,y\n0,-4,1\n1,-3.1,0.2\n2,-2.7,0.1"`,
		`"fit","link":"f=(x-30)^2+y^2&domain=-1,1,-1,1"`, `"point","link":"surface=regression&lasso=1","w":[1,2],"step":2`, `"ping"`,
		`"draft","link":"def=m:v=b*v-eta*g;w+=v&path=p:1,2;3,4&run=m,label:A&run=p",` + screenFields,
		`"backdrop","link":"f=x+y&st=x^2+y^2<=1&st=x=y","draft":true,"reached":[0,1],` + boxFields, `"backdrop","link":"f=1/x&stretch=1",` + boxFields,
		`"charts","link":"data=1,0;2,1;3,0;4,1&loss=logistic&holdout=0.3&stage=chart:validation&span=1,9&xscale=log","typeSize":9`,
		`"details","link":"f=x^2+y&st=y>=x&run=sqp","windows":[{"run":0,"from":0,"stride":2,"count":3,"panels":true,"why":true}]`,
	},
	asLecturer: {
		`"class-steer","link":"run=ga","lesson":"a/1","moving":true,"playhead":2,"speed":1,"pointer":[1,2],` + screenFields,
		`"class-restore","round":{"version":5,"id":"s","phase":"closed","activity":{"challenge":{"link":"evals=50","methods":["gd"]}},"hidden":["a"],"removed":["b"]}`,
		`"class-restore","round":{"version":5,"id":"s","phase":"revealed","activity":{"question":{"kind":"number","link":"","answer":"steps ± 5%"}}}`,
		`"class-command","version":1,"command":"ask","activity":{"question":{"kind":"choice","link":"","choices":2,"right":[0]},"prompt":"p","choices":["a","b"],"heldAt":1}`,
		`"class-command","version":1,"command":"ask","activity":{"question":{"kind":"goal","link":"run=gd","answer":"steps <= 20 and any start"},"lesson":"a/1"}`,
		`"class-command","version":1,"command":"close"`, `"class-command","version":1,"command":"reveal"`, `"class-command","version":1,"command":"remove-entry","member":"m"`,
		`"class-command","version":1,"command":"hide-name","member":"m"`, `"class-offer","link":"f=x^4+y^2&st=x>=y"`, `"class-results"`, `"class-end"`,
		`"class-restore","roundId":"r","answers":[{"member":"m",` + entryFields + `},{"member":"g","point":[1,2]}]`,
	},
	asStudent: {
		`"class-answer","roundId":"r","answer":{` + entryFields + `}`, `"class-answer","roundId":"r","answer":{"version":1,"point":[1,2]}`,
		`"class-answer","roundId":"r","answer":{"version":1,"choice":1}`, `"class-answer","roundId":"r","answer":{"version":1,"number":1e9}`,
		`"class-answer","roundId":"r","answer":{"version":1,"link":"run=gd,eta:0.15"}`, `"class-attend","following":false`, `"run","link":""`,
	},
}

// activities are what a class may have open when the message comes.
var activities = []request{
	challengeActivity, pointActivity,
	{"question": request{"kind": "choice", "link": "", "choices": 2, "right": []int{1}}, "choices": []string{"a", "b"}},
	{"question": request{"kind": "number", "link": "", "answer": "steps"}},
	{"question": request{"kind": "goal", "link": "run=gd&sliders=eta", "answer": "converged"}},
}

func TestTheFuzzerStartsFromEveryRequest(t *testing.T) {
	for _, r := range slices.Concat(class.Requests, protocol.Requests) {
		if !strings.Contains(fmt.Sprint(seedMessages), `"`+r.MessageType()+`"`) {
			t.Errorf("no seed is a request %q", r.MessageType())
		}
	}
}

var (
	number = regexp.MustCompile(`-?\d+(\.\d+)?`)
	// A change of bytes seldom makes one of these.
	oddNumbers = []string{"0", "-1", "1e308", "-1e308", "1e-320", "0.5", "4294967296", "9223372036854775807", "1e15", "null"}
)

// withOddNumbers takes the picks in pairs: which of the message's numbers to replace, and by what.
func withOddNumbers(message string, picks []byte) string {
	for ; len(picks) >= 2 && number.MatchString(message); picks = picks[2:] {
		all := number.FindAllStringIndex(message, -1)
		at := all[int(picks[0])%len(all)]
		message = message[:at[0]] + oddNumbers[int(picks[1])%len(oddNumbers)] + message[at[1]:]
	}
	return message
}

func FuzzSocket(f *testing.F) {
	for role, messages := range seedMessages {
		for i, message := range messages {
			f.Add(role+roles*byte(i%len(activities)), `"type":`+message, []byte{})
		}
	}
	s, faults := newSite(f, Config{}), catchFaults(f)
	f.Fuzz(func(t *testing.T, who byte, fields string, picks []byte) {
		s := s
		s.t = t
		c := s.dial()
		if role := who % roles; role != asVisitor {
			s = newSite(t, Config{}) // an earlier message may have ended the class
			lecturer := s.lecturer()
			lecturer.must("class-done", openRound(activities[int(who/roles)%len(activities)]))
			student, _ := s.student("a")
			c = map[byte]*seat{asLecturer: lecturer, asStudent: student}[role].Client
		}
		fields = withOddNumbers(fields[:min(len(fields), 32<<10)], picks[:min(len(picks), 8)])
		_ = c.WriteMessage(websocket.TextMessage, []byte(`{"id":9,"lane":"a",`+fields+`}`))
		// Whatever the message started, the socket must go on serving, and the server must report no internal error.
		for range 8 { // long enough for most replies, which need not end
			const id = 77777
			_, _ = c.Send(request{"lane": "probe", "id": id, "type": "run", "link": "steps=3000&run=anneal"})
			answered := false
			for frame := (sockettest.Frame{}); frame.ID != id || !frame.Last; {
				var err error
				if frame, err = c.Next(); err != nil {
					t.Fatal(err)
				}
				answered = answered || frame.ID != id && frame.ID != 1 && frame.Last
			}
			if answered {
				break
			}
		}
		if fault := faults.String(); fault != "" {
			t.Fatal(fields, fault)
		}
	})
}
