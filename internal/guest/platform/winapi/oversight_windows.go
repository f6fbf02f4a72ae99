package winapi

// The functions that overlays and the input hook need.
var (
	BeginPaint                 = user("BeginPaint")
	CallNextHookEx             = user("CallNextHookEx")
	DefWindowProc              = user("DefWindowProcW")
	EndPaint                   = user("EndPaint")
	GetKeyState                = user("GetKeyState")
	LoadCursor                 = user("LoadCursorW")
	PostQuitMessage            = user("PostQuitMessage")
	PostThreadMessage          = user("PostThreadMessageW")
	RedrawWindow               = user("RedrawWindow")
	RegisterClass              = user("RegisterClassW")
	SetLayeredWindowAttributes = user("SetLayeredWindowAttributes")
	SetWindowRgn               = user("SetWindowRgn")
	SetWindowsHookEx           = user("SetWindowsHookExW")
	ToUnicodeEx                = user("ToUnicodeEx")
	UnhookWindowsHookEx        = user("UnhookWindowsHookEx")

	CreateRoundRectRgn = gdi("CreateRoundRectRgn")
	SetDIBitsToDevice  = gdi("SetDIBitsToDevice")
)
