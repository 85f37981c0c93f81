package server

import (
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"

	"zigzag/server/class"
	"zigzag/server/protocol"
	"zigzag/surfaces/base/msg"
)

// joinView is the form for typing a class's code.
type joinView struct{ Typed, Problem string }

// joinPage asks for a code, and leads to the class once it has one.
func (s *Server) joinPage(w http.ResponseWriter, r *http.Request) error {
	return s.askForCode(w, r, r.URL.Query().Get("code"))
}

func (s *Server) askForCode(w http.ResponseWriter, r *http.Request, typed string) error {
	p, err := s.newTextPage(r, "/r", msg.T("Join a class"), msg.T("Type the code on the lecturer’s screen."))
	if err != nil {
		return err
	}
	code, codeErr := class.ParseCode(typed)
	if codeErr == nil {
		http.Redirect(w, r, p.To("/r/"+code), http.StatusSeeOther)
		return nil
	}
	view := joinView{Typed: typed}
	if typed != "" {
		view.Problem = p.language.Translate(msg.Of(codeErr))
	}
	p.Content = view
	return s.render(w, "join.html", p)
}

func (s *Server) classPage(w http.ResponseWriter, r *http.Request) error {
	code, err := class.ParseCode(pathParam(r, "code"))
	if err != nil {
		return s.askForCode(w, r, pathParam(r, "code"))
	}
	p, err := s.newPage(r, protocol.ClassMode, r.URL.RawQuery)
	if err != nil {
		return err
	}
	p.Boot.Class = code
	return s.render(w, "page.html", p)
}

// apiStartClass gives the code that belongs to a secret. It changes nothing: a class begins when its
// lecturer's socket arrives, at the server that a proxy picks by that code.
func (s *Server) apiStartClass(w http.ResponseWriter, r *http.Request) error {
	var request struct{ Secret string }
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<10)).Decode(&request) != nil {
		return msg.T("Send the lecturer’s secret as JSON, under “secret”.")
	}
	job := s.secretJobs.Start(r.Context())
	defer job.Close()
	if err := job.Wait(); err != nil {
		return err
	}
	code, err := class.CodeOf(request.Secret)
	if err != nil {
		return err
	}
	job.Close()
	reply := class.Invitation{Code: code}
	for _, origin := range s.reachableAt(r) {
		reply.Links = append(reply.Links, origin+"/r/"+code)
	}
	if reply.Links == nil {
		reply.Links = []string{s.origin(r) + "/r/" + code}
		reply.Command = "zigzag -addr :" + strconv.Itoa(int(s.config.Listening.Port()))
	}
	return writeJSON(w, http.StatusOK, reply)
}

// apiFindClass lets a page see whether its class is still on the server that newcomers are sent to.
func (s *Server) apiFindClass(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	return writeJSON(w, http.StatusOK, s.classes.Lookup(r.URL.Query().Get("class")))
}

// reachableAt lists the addresses at which other devices can reach the server.
func (s *Server) reachableAt(r *http.Request) (origins []string) {
	host := (&url.URL{Host: r.Host}).Hostname()
	asked, err := netip.ParseAddr(host)
	if s.publicURL() != "" || host != "localhost" && (err != nil || !asked.IsLoopback() && !asked.IsUnspecified()) {
		return []string{s.origin(r)}
	}
	if !s.config.Listening.Addr().IsUnspecified() {
		return nil
	}
	interfaces, _ := net.Interfaces() // with none, there is no address to offer
	for _, network := range interfaces {
		addresses, _ := network.Addrs()
		for _, address := range addresses {
			prefix, _ := netip.ParsePrefix(address.String())
			if ip := prefix.Addr(); network.Flags&net.FlagRunning != 0 && ip.Is4() && ip.IsGlobalUnicast() {
				origins = append(origins, "http://"+netip.AddrPortFrom(ip, s.config.Listening.Port()).String())
			}
		}
	}
	return origins
}
