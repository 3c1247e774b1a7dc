// Package trust is how a site's machines know each other: each has a key of its
// own, and a certificate for it from the hub's authority. A certificate holds no
// node's name or address, so both can change; the hub's list says which key is which node.
package trust

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"errors"
	"io/fs"
	"time"

	"longhaul/internal/home"
)

const (
	// Life is how long a certificate is good for.
	Life = 90 * 24 * time.Hour
	// RenewWithin is early, so that nodes go on testing each other through two months without the hub.
	RenewWithin = 60 * 24 * time.Hour
	// HubName is in the hub's certificate and no other. It is never looked up.
	HubName = "hub.longhaul.invalid"
)

// Pin names a public key.
type Pin string

// PinOf names the key of a certificate.
func PinOf(certificate *x509.Certificate) Pin {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return Pin(base64.RawURLEncoding.EncodeToString(sum[:]))
}

// Authority signs a site's certificates.
type Authority struct{ own tls.Certificate }

// OpenAuthority makes the hub's authority if it has none. It never expires, since nodes pin it.
func OpenAuthority(h home.Home) (Authority, error) {
	file := h.Hub("authority.pem")
	own, err := tls.LoadX509KeyPair(file, file)
	if !errors.Is(err, fs.ErrNotExist) {
		return Authority{own}, err
	}
	own, err = selfSigned(&x509.Certificate{
		Subject: pkix.Name{CommonName: "Longhaul authority"}, KeyUsage: x509.KeyUsageCertSign,
		BasicConstraintsValid: true, IsCA: true, MaxPathLenZero: true,
	})
	if err != nil {
		return Authority{}, err
	}
	return Authority{own}, writePEM(file, own.PrivateKey, own.Leaf.Raw)
}

// Certificate is the authority's own.
func (a Authority) Certificate() *x509.Certificate { return a.own.Leaf }

// Issue certifies the key of another certificate. Only the hub's own is given names.
func (a Authority) Issue(holder *x509.Certificate, expires time.Time, names ...string) ([]byte, error) {
	return x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject: pkix.Name{CommonName: "Longhaul"}, DNSNames: names, NotBefore: always(), NotAfter: expires,
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth},
	}, a.own.Leaf, holder.PublicKey, a.own.PrivateKey)
}

// NewKey gives a key with a certificate that nobody vouches for: enough to encrypt, and to ask for a real one.
func NewKey() (tls.Certificate, error) { return selfSigned(&x509.Certificate{}) }

// Ed25519 keeps a handshake within one packet each way, which even a path that drops large ones carries.
func selfSigned(template *x509.Certificate) (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template.NotBefore, template.NotAfter = always(), time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(signed)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: private, Leaf: leaf}, err
}

// always starts a certificate, so that a clock that is behind refuses none.
func always() time.Time { return time.Unix(0, 0) }
