package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// addModules compiles both modules, and takes the script that starts them from the same toolchain.
func (s Site) addModules(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "snakelab-site-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if _, err := goTool(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", folder, "snakelab/notebook/internal/web/module/..."); err != nil {
		return err
	}
	for _, name := range []string{"board", "cells"} {
		module, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(module) // a buffer takes all
		_ = packer.Close()
		s[moduleFile(name)] = packed.Bytes()
	}
	root, err := goTool(ctx, "env", "GOROOT")
	if err == nil {
		s["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	}
	return err
}

func moduleFile(name string) string { return name + ".wasm.gzip" }

func goTool(ctx context.Context, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("the site is built with Go, inside a clone of snakelab: go %s: %w\n%s", args[0], err, complaint.String())
	}
	return strings.TrimSpace(string(out)), nil
}
