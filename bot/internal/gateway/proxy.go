package gateway

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/gorilla/websocket"
)

// useProxy sends a dialer through the proxy that the environment names for a gateway, if any, as net/http does for
// REST. The websocket package cannot be left to do it: it knows neither https nor socks5h, and panics when a proxy
// refuses with no reason phrase.
func useProxy(dialer *websocket.Dialer, gateway url.URL) error {
	gateway.Scheme = strings.Replace(gateway.Scheme, "ws", "http", 1)
	proxy, err := http.ProxyFromEnvironment(&http.Request{URL: &gateway})
	if err != nil || proxy == nil {
		return err
	}
	address := func(defaultPort string) string {
		return net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), defaultPort))
	}
	port := "80"
	switch proxy.Scheme {
	case "socks5", "socks5h": // with either, the proxy looks up the name
		dialer.Proxy = http.ProxyURL(&url.URL{Scheme: "socks5", User: proxy.User, Host: address("1080")})
		return nil
	case "https":
		port = "443"
	}
	direct := dialer.NetDialContext
	dialer.NetDialContext = func(ctx context.Context, network, target string) (net.Conn, error) {
		tcp, err := direct(ctx, network, address(port))
		if err != nil {
			return nil, err
		}
		conn, err := tunnel(ctx, tcp, proxy, target)
		if err != nil {
			_ = tcp.Close()
		}
		return conn, err
	}
	return nil
}

// tunnel asks the HTTP proxy at the other end of conn for a connection to target.
func tunnel(ctx context.Context, conn net.Conn, proxy *url.URL, target string) (net.Conn, error) {
	deadline, _ := ctx.Deadline()
	if err := conn.SetDeadline(deadline); err != nil { // the websocket dialer clears it after its handshake
		return nil, err
	}
	if proxy.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: proxy.Hostname()})
	}
	req := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: target}, Host: target, Header: http.Header{}}
	if user := proxy.User; user != nil {
		password, _ := user.Password()
		req.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := req.Write(conn); err != nil {
		return nil, fmt.Errorf("write to the proxy: %w", err)
	}
	// The buffer can be dropped, as the gateway sends nothing until it is spoken to.
	resp, err := http.ReadResponse(bufio.NewReader(conn), req) //nolint:bodyclose // The body is the tunnel.
	if err != nil {
		return nil, fmt.Errorf("read from the proxy: %w", err)
	}
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the proxy answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	return conn, nil
}
