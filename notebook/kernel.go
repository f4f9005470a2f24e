package notebook

import (
	"context"
	"io"
	"os"

	"snakelab/notebook/internal/kernel"
)

// ServeKernel is the Jupyter kernel. It listens where the connection file says
// until it is shut down, and reports on log the messages that it drops.
func ServeKernel(ctx context.Context, connectionFile, version string, log io.Writer) error {
	return kernel.Run(ctx, connectionFile, kernel.Options{Version: version, Log: log})
}

// InstallKernel registers the running program with Jupyter, for the user or under
// an environment's prefix, and returns the kernelspec's folder. A program that
// "go run" started is about to vanish, and is copied into that folder.
func InstallKernel(prefix string) (dir string, copied bool, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", false, err
	}
	if dir, err = kernel.Dir(prefix); err != nil {
		return "", false, err
	}
	copied, err = kernel.Install(dir, program)
	return dir, copied, err
}

// UninstallKernel undoes InstallKernel, and returns the folder that it was in.
func UninstallKernel(prefix string) (dir string, err error) {
	if dir, err = kernel.Dir(prefix); err != nil {
		return "", err
	}
	return dir, kernel.Uninstall(dir)
}
