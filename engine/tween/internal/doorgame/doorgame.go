// Package doorgame is a world with timer and tween fields, for the tests of package tween.
package doorgame

//go:generate go tool akglgen
