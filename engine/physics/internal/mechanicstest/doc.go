// Package mechanicstest has only tests. They compare package physics, through
// its public API, with closed-form mechanics and with conservation laws.
package mechanicstest
