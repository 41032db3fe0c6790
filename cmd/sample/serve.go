package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/web"
)

type serveCommand struct {
	Port uint16 `default:"8137" placeholder:"N" help:"Default: ${default}. 0 takes any that is free."`
	Host string `default:"127.0.0.1" placeholder:"ADDRESS" help:"Where to listen. Default: ${default}, which only this computer can reach."`
}

func (*serveCommand) Help() string {
	return `The page offers each --model as a choice and, with --weights or --in-all, their blend too.

Examples:

    sample serve
    sample serve --model english --model checkpoints/names-2x256.safetensors --port 9000`
}

func (c *serveCommand) Run(ctx context.Context, a *app) error {
	models, err := a.pageModels(ctx)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))))
	if err != nil {
		return fmt.Errorf("%w; choose another --port or --host", err)
	}
	address := *listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		fmt.Fprintln(os.Stderr, "Anyone who can reach this computer can use the page, and read the models' words.")
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Printf("http://%s/\n", &address)
	fmt.Fprintln(os.Stderr, "Open that address in a browser. Ctrl-C stops the server.")
	return web.Serve(ctx, listener, c.Host, models)
}

// pageModels opens each --model by itself. Their blend comes first, if a flag asks for one.
func (a *app) pageModels(ctx context.Context) (models []web.Model, err error) {
	offer := func(name string, flags app) error {
		return flags.withModel(ctx, func(model *wugsmith.Model) error {
			models = append(models, web.Model{Name: name, Model: model})
			return nil
		})
	}
	if a.Weights != nil || a.InAll {
		if err := offer("blend", *a); err != nil {
			return nil, err
		}
	}
	for i, name := range shortNames(a.Models) {
		alone := *a
		alone.Models, alone.Weights, alone.InAll = a.Models[i:i+1], nil, false
		if err := offer(name, alone); err != nil {
			return nil, err
		}
	}
	return models, nil
}
