package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"snakelab/notebook"
)

func kernelCommand() *cobra.Command {
	var prefix string
	install := &cobra.Command{
		Use:   "install",
		Short: "Register the Jupyter kernel snakelab",
		Long: `install registers this program with Jupyter as the kernel snakelab, shown as
"Go (snakelab)". It needs no Python. Install again if you move the program.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, copied, err := notebook.InstallKernel(prefix)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Installed the kernel snakelab in", dir)
			if copied {
				cmd.PrintErrln(`"go run" keeps no program, so the kernel has its own copy. Install again to update it.`)
			}
			return nil
		},
	}
	uninstall := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the Jupyter kernel snakelab",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := notebook.UninstallKernel(prefix)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "Removed the kernel snakelab from", dir)
			}
			return err
		},
	}
	install.Flags().StringVar(&prefix, "prefix", "", "use the Python environment in `DIR`, not your own Jupyter folder")
	uninstall.Flags().AddFlagSet(install.Flags())
	cmd := &cobra.Command{
		Use:   "kernel",
		Short: "Use snakelab from Jupyter",
		Example: `  snakelab kernel install
  snakelab kernel install --prefix "$CONDA_PREFIX"`,
	}
	cmd.AddCommand(install, uninstall, kernelRunCommand())
	return cmd
}

func kernelRunCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "run CONNECTION_FILE",
		Short: "Be the kernel (Jupyter runs this itself)",
		// Some clients append arguments of their own, which mean nothing here.
		Args:               cobra.MinimumNArgs(1),
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			return notebook.ServeKernel(cmd.Context(), args[0], cmd.Root().Version, cmd.ErrOrStderr())
		},
	}
}
