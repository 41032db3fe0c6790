package main

import (
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// fetch FILE PATH waits for a server to write its address to FILE, and prints its answer for PATH.
func fetch(ts *testscript.TestScript, _ bool, args []string) {
	var address []byte
	for start := time.Now(); !strings.HasSuffix(string(address), "\n"); time.Sleep(10 * time.Millisecond) {
		if address, _ = os.ReadFile(ts.MkAbs(args[0])); time.Since(start) > time.Minute { // it may not be there yet
			ts.Fatalf("the server gave no address")
		}
	}
	response, err := http.Get(strings.TrimSpace(string(address)) + args[1])
	ts.Check(err)
	_, err = io.Copy(ts.Stdout(), response.Body)
	ts.Check(err)
	ts.Check(response.Body.Close())
}
