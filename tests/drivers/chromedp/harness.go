// What ../index.js asks of a driver's program.
package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"
)

const patience = 30 * time.Second

var (
	wsURL      = os.Getenv("DRIVER_WS_URL")
	site       = os.Getenv("DRIVER_SITE")
	scratch    = os.Getenv("DRIVER_SCRATCH")
	uploadFile = filepath.Join(scratch, "upload.txt")
)

type list = []any

// report runs one workflow, which fails by panicking, and prints what it gives.
func report(name string, steps func() list) {
	if !strings.Contains(name, os.Getenv("DRIVER_ONLY")) {
		return
	}
	outcome := map[string]any{"workflow": name}
	defer func() {
		if failure := recover(); failure != nil {
			outcome["error"] = fmt.Sprintf("%v\n%s", failure, debug.Stack())
		}
		check(json.NewEncoder(os.Stdout).Encode(outcome))
	}()
	outcome["result"] = steps()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func receive[T any](values <-chan T) T {
	select {
	case value := <-values:
		return value
	case <-time.After(patience):
		panic("no event came")
	}
}

func pngSize(png []byte) list {
	return list{binary.BigEndian.Uint32(png[16:]), binary.BigEndian.Uint32(png[20:])}
}
