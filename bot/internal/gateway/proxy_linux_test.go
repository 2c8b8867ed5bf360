package gateway

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	mt "mancalabot/internal/match/matchtest"
)

// behindProxy has nothing listening, so only a proxy's tunnel leads anywhere. In capitals, Go does not exempt it from proxies.
const behindProxy = "LOCALHOST:1"

// Go reads the proxy variables once, so each dial is made by a process of its own.
func TestTheGatewayUsesEveryProxyThatRESTDoes(t *testing.T) {
	const childVariable = "MANCALA_TEST_DIAL"
	if os.Getenv(childVariable) != "" {
		s, err := dial(t.Context(), "ws://"+behindProxy, time.Second)
		if err != nil {
			fmt.Println(err)
			return
		}
		defer s.drop()
		fmt.Println(string(mt.Must(s.read())))
		return
	}

	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := mt.Must(new(websocket.Upgrader).Upgrade(w, r, nil))
		defer conn.Close()
		_ = conn.WriteMessage(websocket.TextMessage, []byte("hello"))
	}))
	defer gateway.Close()
	relay := func(client net.Conn) {
		upstream := mt.Must(net.Dial("tcp", gateway.Listener.Addr().String()))
		defer upstream.Close()
		go func() { _, _ = io.Copy(upstream, client) }()
		_, _ = io.Copy(client, upstream)
	}
	connect := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		client, _, _ := http.NewResponseController(w).Hijack()
		defer client.Close()
		login, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(r.Header.Get("Proxy-Authorization"), "Basic "))
		switch {
		case string(login) == "silent:hunter2":
			_, _ = io.Copy(io.Discard, client)
		case string(login) != "ann:hunter2" || r.Method != http.MethodConnect || r.Host != behindProxy:
			_, _ = io.WriteString(client, "HTTP/1.1 503\r\n\r\n")
		default:
			_, _ = io.WriteString(client, "HTTP/1.1 200\r\n\r\n")
			relay(client)
		}
	})
	plain, secure := httptest.NewServer(connect), httptest.NewTLSServer(connect)
	defer plain.Close()
	defer secure.Close()
	roots := filepath.Join(t.TempDir(), "roots.pem")
	if err := os.WriteFile(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	socks := serveSOCKS(t, relay)

	for _, c := range []struct{ proxy, roots, want string }{
		{"http://ann:hunter2@" + plain.Listener.Addr().String(), "", "hello"},
		{"https://ann:hunter2@" + secure.Listener.Addr().String(), roots, "hello"},
		{"https://ann:hunter2@" + secure.Listener.Addr().String(), "", "certificate"},
		{"socks5://" + socks, "", "hello"},
		{"socks5h://" + socks, "", "hello"},
		{"http://bob:hunter2@" + plain.Listener.Addr().String(), "", "the proxy answered 503"},
		{"http://silent:hunter2@" + plain.Listener.Addr().String(), "", "timeout"},
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = []string{childVariable + "=1", "HTTP_PROXY=" + c.proxy, "SSL_CERT_FILE=" + c.roots, "GORACE=atexit_sleep_ms=0"}
		if out, err := child.CombinedOutput(); err != nil || !strings.Contains(string(out), c.want) || strings.Contains(string(out), "hunter2") {
			t.Errorf("%s: got %v and %.200q, want %q", c.proxy, err, out, c.want)
		}
	}
}

// serveSOCKS starts a SOCKS5 proxy that relays only a request for behindProxy by name, and returns its address.
func serveSOCKS(t *testing.T, relay func(net.Conn)) string {
	listener := mt.Must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			exchange := func(want, answer string) bool {
				got := make([]byte, len(want))
				_, _ = io.ReadFull(client, got)
				_, _ = io.WriteString(client, answer)
				return string(got) == want
			}
			if exchange("\x05\x01\x00", "\x05\x00") && exchange("\x05\x01\x00\x03\x09LOCALHOST\x00\x01", "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00") {
				relay(client)
			}
			_ = client.Close()
		}
	}()
	return listener.Addr().String()
}
