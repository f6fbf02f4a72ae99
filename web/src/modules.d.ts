declare module "*.css";

// noVNC ships no types. The members with an underscore are its own, which is why its version is pinned.
declare module "@novnc/novnc" {
  export default class RFB extends EventTarget {
    constructor(target: HTMLElement, channel: object);
    qualityLevel: number;
    disconnect(): void;
    sendKey(keysym: number, code: null, down: boolean): void;
    clipboardPasteFrom(text: string): void;
    _canvas: HTMLCanvasElement;
    _display: {
      flip(fromQueue?: boolean): void;
      pending(): boolean;
      _damageBounds: { left: number; right: number };
    };
    _cursor: { change(rgba: Uint8Array, hotX: number, hotY: number, width: number, height: number): void };
  }
}
