package trust

import (
	"bytes"
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"time"

	"longhaul/internal/home"
)

// Identity is a machine's key and certificate, with the authority that it believes.
type Identity struct {
	// Own is sent without the authority, which the other end has.
	Own       tls.Certificate
	Authority *x509.Certificate
}

// IdentityFile holds a machine's key, its certificate and the authority's, so that they change together.
func IdentityFile(h home.Home) string { return h.Path("trust", "identity.pem") }

// AuthorityFile holds the authority's certificate alone, for Telegraf.
func AuthorityFile(h home.Home) string { return h.Path("trust", "authority.pem") }

// Load reads a machine's identity.
func Load(h home.Home) (Identity, error) {
	own, err := tls.LoadX509KeyPair(IdentityFile(h), IdentityFile(h))
	if err != nil {
		return Identity{}, fmt.Errorf("reading this machine's certificate: %w", err)
	}
	authority, err := x509.ParseCertificate(own.Certificate[len(own.Certificate)-1])
	own.Certificate = own.Certificate[:1]
	return Identity{Own: own, Authority: authority}, err
}

// Save makes the identity this machine's, with a newly issued certificate for its key.
func (i Identity) Save(h home.Home, certificate []byte) error {
	return errors.Join(
		home.Write(AuthorityFile(h), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: i.Authority.Raw})),
		writePEM(IdentityFile(h), i.Own.PrivateKey, certificate, i.Authority.Raw))
}

func writePEM(file string, key crypto.PrivateKey, certificates ...[]byte) error {
	encoded, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	blocks := [][]byte{pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded})}
	for _, certificate := range certificates {
		blocks = append(blocks, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	}
	return home.Write(file, bytes.Join(blocks, nil))
}

// Check says why the certificates that the other end has shown do not prove it the holder of a key.
func (i Identity) Check(shown []*x509.Certificate, key Pin) error {
	switch {
	case len(shown) == 0 || PinOf(shown[0]) != key || i.Authority == nil || shown[0].CheckSignatureFrom(i.Authority) != nil:
		return errors.New("it has joined, and this is not its certificate; run its agent in the folder where it joined")
	case time.Now().After(shown[0].NotAfter):
		return fmt.Errorf("its certificate expired on %s; let it reach the hub, and check both clocks", shown[0].NotAfter.Format(time.DateOnly))
	}
	return nil
}

// ToHub is for calling the hub whose authority has the given key, wherever that hub is.
func ToHub(own tls.Certificate, authority Pin) *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{own}, CurvePreferences: []tls.CurveID{tls.X25519},
		InsecureSkipVerify: true, //nolint:gosec // VerifyConnection does it, with the pinned authority as the only root
		VerifyConnection: func(state tls.ConnectionState) error {
			shown, roots := state.PeerCertificates, x509.NewCertPool()
			i := slices.IndexFunc(shown, func(c *x509.Certificate) bool { return PinOf(c) == authority })
			if i < 0 {
				return errors.New("what answers there is not the hub that issued the invitation")
			}
			roots.AddCert(shown[i])
			_, err := shown[0].Verify(x509.VerifyOptions{Roots: roots, DNSName: HubName})
			return err
		},
	}
}
