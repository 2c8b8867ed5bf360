package demo

import (
	"context"
	"embed"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"
)

//go:embed page
var page embed.FS

const (
	maxBody = 16 << 10
	policy  = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

func handler(room *room, bot *keeper) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, page, path.Join("page", r.URL.Path))
	})
	mux.HandleFunc("GET /state", room.serveState)
	mux.HandleFunc("GET /commands", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, room.menus()) })
	mux.HandleFunc("GET /languages", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, languages()) })
	mux.HandleFunc("GET /files/{id}", room.serveFile)
	mux.HandleFunc("POST /act", room.serveAction)
	mux.HandleFunc("POST /restart", func(w http.ResponseWriter, r *http.Request) {
		if err := bot.restart(r.Context()); err != nil {
			http.Error(w, "the bot did not come back: "+err.Error(), http.StatusServiceUnavailable)
		}
	})
	return guard(http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(mux, maxBody)))
}

// guard refuses host names that another site could point at this machine, and confines the page to its origin.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if _, err := netip.ParseAddr(host); err != nil && host != "localhost" {
			http.Error(w, "open the demo at localhost or an IP address", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// serveState is a long poll. Without a version in "seen" it answers at once.
func (r *room) serveState(w http.ResponseWriter, req *http.Request) {
	seen, _ := strconv.ParseUint(req.FormValue("seen"), 10, 64)
	ctx, cancel := context.WithTimeout(req.Context(), patience)
	defer cancel()
	writeJSON(w, r.snapshot(ctx, seen))
}

func (r *room) serveAction(w http.ResponseWriter, req *http.Request) {
	var a action
	if err := json.NewDecoder(req.Body).Decode(&a); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	choices, err := r.act(req.Context(), a)
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	writeJSON(w, choices)
}

// serveFile serves an emoji or an attachment, as a picture or as plain text and never as a page.
func (r *room) serveFile(w http.ResponseWriter, req *http.Request) {
	data := r.discord.File(req.PathValue("id"))
	if data == nil {
		http.NotFound(w, req)
		return
	}
	kind := http.DetectContentType(data)
	if !strings.HasPrefix(kind, "image/") {
		kind = "text/plain; charset=utf-8"
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Cache-Control", "max-age=3600")
	_, _ = w.Write(data)
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(value) // fails only if the page has gone
}
