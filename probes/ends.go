package probes

import (
	"context"
	"net/netip"

	"longhaul/internal/site"
)

// Origin is where a probe's packets leave from. What is zero is left to the kernel.
type Origin struct {
	Source    netip.Addr
	Interface string
}

// Ends is a direction as a tool on its sending node needs it.
type Ends struct {
	Origin
	Target netip.Addr
}

// EndsOf resolves both nodes of a direction.
func EndsOf(ctx context.Context, direction site.Direction) (ends Ends, err error) {
	ends.Interface = direction.From.Interface
	if ends.Target, err = direction.To.Resolve(ctx, direction.Family); err != nil {
		return ends, err
	}
	if direction.From.Host(direction.Family) != "" {
		ends.Source, err = direction.From.Resolve(ctx, direction.Family)
	}
	return ends, err
}

// Flags states the origin, given a tool's flags for an address and for an interface.
func (o Origin) Flags(source, device string) []string {
	var flags []string
	if o.Source.IsValid() {
		flags = append(flags, source, o.Source.String())
	}
	if o.Interface != "" {
		flags = append(flags, device, o.Interface)
	}
	return flags
}

// OnSender measures a direction from the node that it leaves: here, or by asking the far agent.
func OnSender[T any](ctx context.Context, direction site.Direction, here func(context.Context, Ends) (T, error), ask func() (T, error)) (result T, err error) {
	if direction.IsBack() {
		err = OnceListening(ctx, func() error {
			result, err = ask()
			return err
		})
		return result, err
	}
	ends, err := EndsOf(ctx, direction)
	if err != nil {
		return result, err
	}
	return here(ctx, ends)
}
