package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// This file makes the parts of the site that come from npm and the Go toolchain, in a scratch folder.

const (
	boardCommand = "snakelab/notebook/internal/web/board"
	cellsCommand = "snakelab/notebook/internal/web/cells"
)

var (
	forBrowser = []string{"GOOS=js", "GOARCH=wasm"}
	pyodide    = []string{"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"}
)

// addScripts ships Pyodide and the assets as they are, but for editor.js, which is bundled with CodeMirror.
// esbuild runs as a tool of go.mod, so that no program of ours links it.
func (s Site) addScripts(ctx context.Context, scratch string) error {
	if _, err := exec.LookPath("npm"); err != nil {
		return errors.New("the site's editor and its Python are fetched with npm, which is not on the PATH: install Node.js, which comes with it (https://nodejs.org)")
	}
	if err := os.CopyFS(scratch, source); err != nil {
		return err
	}
	if _, err := run(ctx, nil, "npm", "ci", "--prefix", scratch, "--omit=dev", "--prefer-offline"); err != nil {
		return err
	}
	assets, _ := source.ReadDir("assets") // embedded files can be read
	for _, asset := range assets {
		s[asset.Name()], _ = source.ReadFile("assets/" + asset.Name())
	}
	bundle, err := run(ctx, nil, "go", "tool", "esbuild", "--bundle", "--minify", "--format=esm", filepath.Join(scratch, "assets", "editor.js"))
	if err != nil {
		return err
	}
	s["editor.js"] = []byte(bundle)
	return s.addFiles(filepath.Join(scratch, "node_modules", "pyodide"), pyodide...)
}

// addModules compiles the modules, and takes the script that starts them from the same toolchain.
func (s Site) addModules(ctx context.Context, scratch string) error {
	for name, what := range map[string][]string{"board": {"-tags=lean", boardCommand}, "judge": {boardCommand}, "cells": {cellsCommand}} {
		file := filepath.Join(scratch, name+".wasm")
		build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file}
		if _, err := run(ctx, forBrowser, "go", append(build, what...)...); err != nil {
			return err
		}
		module, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(module) // a buffer takes all
		_ = packer.Close()
		s[moduleFile(name)] = packed.Bytes()
	}
	root, err := run(ctx, nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	return s.addFiles(filepath.Join(root, "lib", "wasm"), "wasm_exec.js")
}

func moduleFile(name string) string { return name + ".wasm.gzip" }

// addLicenses gathers the licence of each npm package and Go module that the site is made of.
// Pyodide's package comes without its own, so that one is kept here.
func (s Site) addLicenses(ctx context.Context, scratch string) error {
	list := []string{"list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{else}}{{.Root}}{{end}}"}
	goFolders, err := run(ctx, forBrowser, "go", append(list, boardCommand, cellsCommand)...)
	if err != nil {
		return err
	}
	npmFolders, err := run(ctx, nil, "npm", "ls", "--prefix", scratch, "--omit=dev", "--all", "--parseable")
	if err != nil {
		return err
	}
	folders := strings.FieldsFunc(goFolders+"\n"+npmFolders, func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(folders)
	licenses, _ := source.ReadFile("pyodide-license.txt")
	for _, folder := range slices.Compact(folders) {
		license, err := os.ReadFile(filepath.Join(folder, "LICENSE"))
		if err == nil { // Pyodide's folder has none, nor has our own
			licenses = fmt.Appendf(licenses, "\n\n======== %s/%s ========\n\n%s", filepath.Base(filepath.Dir(folder)), filepath.Base(folder), license)
		}
	}
	s["licenses.txt"] = licenses
	return nil
}

func (s Site) addFiles(folder string, names ...string) (err error) {
	for _, name := range names {
		if s[name], err = os.ReadFile(filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// run returns what a command prints, with env added to its environment.
func run(ctx context.Context, env []string, name string, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("the site is built with Go and npm, inside a clone of snakelab: %s %s: %w\n%s", name, args[0], err, complaint.String())
	}
	return strings.TrimSpace(string(out)), nil
}
