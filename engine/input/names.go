package input

// The keys, named after what a US keyboard has in each position.
const (
	KeySpace Button = iota + 1
	KeyApostrophe
	KeyComma
	KeyMinus
	KeyPeriod
	KeySlash
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeySemicolon
	KeyEqual
	KeyA
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	KeyLeftBracket
	KeyBackslash
	KeyRightBracket
	KeyGrave
	KeyWorld1
	KeyWorld2
	KeyEscape
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
	KeyCapsLock
	KeyScrollLock
	KeyNumLock
	KeyPrintScreen
	KeyPause
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyF13
	KeyF14
	KeyF15
	KeyF16
	KeyF17
	KeyF18
	KeyF19
	KeyF20
	KeyF21
	KeyF22
	KeyF23
	KeyF24
	KeyF25
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadDecimal
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadSubtract
	KeyNumpadAdd
	KeyNumpadEnter
	KeyNumpadEqual
	KeyLeftShift
	KeyLeftControl
	KeyLeftAlt
	KeyLeftSuper
	KeyRightShift
	KeyRightControl
	KeyRightAlt
	KeyRightSuper
	KeyMenu
)

// The mouse's buttons. Each notch of the wheel is a tap of a Wheel button.
const (
	MouseLeft Button = iota + KeyMenu + 1
	MouseRight
	MouseMiddle
	Mouse4
	Mouse5
	Mouse6
	Mouse7
	Mouse8
	WheelUp
	WheelDown
	WheelLeft
	WheelRight
)

// A gamepad's buttons, named after an Xbox pad: PadA is the lowest of the four
// on the right. Each direction of a stick, and each trigger, is a button too,
// which is down from about half its travel and drives an axis proportionally.
const (
	PadA Button = iota + WheelRight + 1
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftStickClick
	PadRightStickClick
	PadUp
	PadRight
	PadDown
	PadLeft
	PadLeftStickLeft
	PadLeftStickRight
	PadLeftStickUp
	PadLeftStickDown
	PadRightStickLeft
	PadRightStickRight
	PadRightStickUp
	PadRightStickDown
	PadLeftTrigger
	PadRightTrigger

	buttonCount
)

// buttonNames holds each button's name in files, and its label on screen.
var buttonNames = [buttonCount]struct{ name, label string }{
	NoButton:           {"none", ""},
	KeySpace:           {"space", "Space"},
	KeyApostrophe:      {"apostrophe", "'"},
	KeyComma:           {"comma", ","},
	KeyMinus:           {"minus", "-"},
	KeyPeriod:          {"period", "."},
	KeySlash:           {"slash", "/"},
	Key0:               {"0", "0"},
	Key1:               {"1", "1"},
	Key2:               {"2", "2"},
	Key3:               {"3", "3"},
	Key4:               {"4", "4"},
	Key5:               {"5", "5"},
	Key6:               {"6", "6"},
	Key7:               {"7", "7"},
	Key8:               {"8", "8"},
	Key9:               {"9", "9"},
	KeySemicolon:       {"semicolon", ";"},
	KeyEqual:           {"equal", "="},
	KeyA:               {"a", "A"},
	KeyB:               {"b", "B"},
	KeyC:               {"c", "C"},
	KeyD:               {"d", "D"},
	KeyE:               {"e", "E"},
	KeyF:               {"f", "F"},
	KeyG:               {"g", "G"},
	KeyH:               {"h", "H"},
	KeyI:               {"i", "I"},
	KeyJ:               {"j", "J"},
	KeyK:               {"k", "K"},
	KeyL:               {"l", "L"},
	KeyM:               {"m", "M"},
	KeyN:               {"n", "N"},
	KeyO:               {"o", "O"},
	KeyP:               {"p", "P"},
	KeyQ:               {"q", "Q"},
	KeyR:               {"r", "R"},
	KeyS:               {"s", "S"},
	KeyT:               {"t", "T"},
	KeyU:               {"u", "U"},
	KeyV:               {"v", "V"},
	KeyW:               {"w", "W"},
	KeyX:               {"x", "X"},
	KeyY:               {"y", "Y"},
	KeyZ:               {"z", "Z"},
	KeyLeftBracket:     {"left_bracket", "["},
	KeyBackslash:       {"backslash", "\\"},
	KeyRightBracket:    {"right_bracket", "]"},
	KeyGrave:           {"grave", "`"},
	KeyWorld1:          {"world_1", "World 1"},
	KeyWorld2:          {"world_2", "World 2"},
	KeyEscape:          {"escape", "Escape"},
	KeyEnter:           {"enter", "Enter"},
	KeyTab:             {"tab", "Tab"},
	KeyBackspace:       {"backspace", "Backspace"},
	KeyInsert:          {"insert", "Insert"},
	KeyDelete:          {"delete", "Delete"},
	KeyRight:           {"right", "Right"},
	KeyLeft:            {"left", "Left"},
	KeyDown:            {"down", "Down"},
	KeyUp:              {"up", "Up"},
	KeyPageUp:          {"page_up", "Page Up"},
	KeyPageDown:        {"page_down", "Page Down"},
	KeyHome:            {"home", "Home"},
	KeyEnd:             {"end", "End"},
	KeyCapsLock:        {"caps_lock", "Caps Lock"},
	KeyScrollLock:      {"scroll_lock", "Scroll Lock"},
	KeyNumLock:         {"num_lock", "Num Lock"},
	KeyPrintScreen:     {"print_screen", "Print Screen"},
	KeyPause:           {"pause", "Pause"},
	KeyF1:              {"f1", "F1"},
	KeyF2:              {"f2", "F2"},
	KeyF3:              {"f3", "F3"},
	KeyF4:              {"f4", "F4"},
	KeyF5:              {"f5", "F5"},
	KeyF6:              {"f6", "F6"},
	KeyF7:              {"f7", "F7"},
	KeyF8:              {"f8", "F8"},
	KeyF9:              {"f9", "F9"},
	KeyF10:             {"f10", "F10"},
	KeyF11:             {"f11", "F11"},
	KeyF12:             {"f12", "F12"},
	KeyF13:             {"f13", "F13"},
	KeyF14:             {"f14", "F14"},
	KeyF15:             {"f15", "F15"},
	KeyF16:             {"f16", "F16"},
	KeyF17:             {"f17", "F17"},
	KeyF18:             {"f18", "F18"},
	KeyF19:             {"f19", "F19"},
	KeyF20:             {"f20", "F20"},
	KeyF21:             {"f21", "F21"},
	KeyF22:             {"f22", "F22"},
	KeyF23:             {"f23", "F23"},
	KeyF24:             {"f24", "F24"},
	KeyF25:             {"f25", "F25"},
	KeyNumpad0:         {"numpad_0", "Numpad 0"},
	KeyNumpad1:         {"numpad_1", "Numpad 1"},
	KeyNumpad2:         {"numpad_2", "Numpad 2"},
	KeyNumpad3:         {"numpad_3", "Numpad 3"},
	KeyNumpad4:         {"numpad_4", "Numpad 4"},
	KeyNumpad5:         {"numpad_5", "Numpad 5"},
	KeyNumpad6:         {"numpad_6", "Numpad 6"},
	KeyNumpad7:         {"numpad_7", "Numpad 7"},
	KeyNumpad8:         {"numpad_8", "Numpad 8"},
	KeyNumpad9:         {"numpad_9", "Numpad 9"},
	KeyNumpadDecimal:   {"numpad_decimal", "Numpad Decimal"},
	KeyNumpadDivide:    {"numpad_divide", "Numpad Divide"},
	KeyNumpadMultiply:  {"numpad_multiply", "Numpad Multiply"},
	KeyNumpadSubtract:  {"numpad_subtract", "Numpad Subtract"},
	KeyNumpadAdd:       {"numpad_add", "Numpad Add"},
	KeyNumpadEnter:     {"numpad_enter", "Numpad Enter"},
	KeyNumpadEqual:     {"numpad_equal", "Numpad Equal"},
	KeyLeftShift:       {"left_shift", "Left Shift"},
	KeyLeftControl:     {"left_control", "Left Control"},
	KeyLeftAlt:         {"left_alt", "Left Alt"},
	KeyLeftSuper:       {"left_super", "Left Super"},
	KeyRightShift:      {"right_shift", "Right Shift"},
	KeyRightControl:    {"right_control", "Right Control"},
	KeyRightAlt:        {"right_alt", "Right Alt"},
	KeyRightSuper:      {"right_super", "Right Super"},
	KeyMenu:            {"menu", "Menu"},
	MouseLeft:          {"mouse_left", "Mouse Left"},
	MouseRight:         {"mouse_right", "Mouse Right"},
	MouseMiddle:        {"mouse_middle", "Mouse Middle"},
	Mouse4:             {"mouse_4", "Mouse 4"},
	Mouse5:             {"mouse_5", "Mouse 5"},
	Mouse6:             {"mouse_6", "Mouse 6"},
	Mouse7:             {"mouse_7", "Mouse 7"},
	Mouse8:             {"mouse_8", "Mouse 8"},
	WheelUp:            {"wheel_up", "Wheel Up"},
	WheelDown:          {"wheel_down", "Wheel Down"},
	WheelLeft:          {"wheel_left", "Wheel Left"},
	WheelRight:         {"wheel_right", "Wheel Right"},
	PadA:               {"pad_a", "Pad A"},
	PadB:               {"pad_b", "Pad B"},
	PadX:               {"pad_x", "Pad X"},
	PadY:               {"pad_y", "Pad Y"},
	PadLeftBumper:      {"left_bumper", "Left Bumper"},
	PadRightBumper:     {"right_bumper", "Right Bumper"},
	PadBack:            {"pad_back", "Pad Back"},
	PadStart:           {"pad_start", "Pad Start"},
	PadGuide:           {"pad_guide", "Pad Guide"},
	PadLeftStickClick:  {"left_stick_click", "Left Stick Click"},
	PadRightStickClick: {"right_stick_click", "Right Stick Click"},
	PadUp:              {"dpad_up", "D-pad Up"},
	PadRight:           {"dpad_right", "D-pad Right"},
	PadDown:            {"dpad_down", "D-pad Down"},
	PadLeft:            {"dpad_left", "D-pad Left"},
	PadLeftStickLeft:   {"left_stick_left", "Left Stick Left"},
	PadLeftStickRight:  {"left_stick_right", "Left Stick Right"},
	PadLeftStickUp:     {"left_stick_up", "Left Stick Up"},
	PadLeftStickDown:   {"left_stick_down", "Left Stick Down"},
	PadRightStickLeft:  {"right_stick_left", "Right Stick Left"},
	PadRightStickRight: {"right_stick_right", "Right Stick Right"},
	PadRightStickUp:    {"right_stick_up", "Right Stick Up"},
	PadRightStickDown:  {"right_stick_down", "Right Stick Down"},
	PadLeftTrigger:     {"left_trigger", "Left Trigger"},
	PadRightTrigger:    {"right_trigger", "Right Trigger"},
}
