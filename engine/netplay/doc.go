// Package netplay takes a game online with rollback.
//
// Add a netplay block to the schema, read each player's input through
// g.Input.Player(i), and start a session:
//
//	session, err := netplay.Host(g, ":7777", netplay.Config{Secret: secret})
//	session, err := netplay.Join(g, "192.0.2.1:7777", netplay.Config{Secret: secret})
//
// The game's frames then predict the other players' input, and roll back and run
// ticks again when a prediction was wrong. All state is in pools, so there is
// nothing to register. Frames allocate nothing; connecting, transferring a world
// and reporting a desync count as loading.
//
// Clients exchange packets only with the host, which relays their input.
// Matchmaking, passing the secret and NAT traversal are left to the game, or to a
// [GetTransport] over a platform's relay.
package netplay
