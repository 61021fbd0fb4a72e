// Axle League is soccer for two cars, on rigid-body physics. Each car is driven
// by the bot until its player presses a control.
//
//	        Blue    Orange         Gamepad
//	Drive   A, D    Left, Right    stick, D-pad
//	Jump    W       Up             A; again in the air to flip
//	Boost   S       Down           X, right trigger
//	Pause   Enter                  Start
//
// To play online, one player runs it with -host :7777, which prints a secret, and
// the other with -join ADDRESS:7777 -secret SECRET. Both use Blue's controls.
package main

import (
	"flag"
	"log"

	"github.com/akgl-go/akgl/engine/desktop"
)

//go:generate go tool akglgen

func main() {
	var options onlineOptions
	flag.StringVar(&options.host, "host", "", "host a match on this `address`, such as :7777")
	flag.StringVar(&options.join, "join", "", "join the match at this `address`")
	flag.StringVar(&options.Secret, "secret", "", "the match's `secret`; by default a host makes one")
	flag.BoolVar(&options.Spectator, "spectate", false, "watch the match")
	flag.Parse()
	config := newConfig(NewWorld())
	if options.host != "" || options.join != "" {
		addOnlinePlay(&config, options)
	}
	if err := desktop.Run(config); err != nil {
		log.Fatal(err)
	}
}
