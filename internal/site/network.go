package site

// Network is a set of routers under one name.
type Network struct{}

func (n *Network) check(_ *checker, _ string) {}
