// Where the pixel ratio is only emulated, as in Chromium's phone view, an element's size in the
// screen's pixels leaves the ratio out. The game would be blurred, and take each tap in the wrong place.

export function mendPixelSizes() {
  const { prototype } = ResizeObserverEntry;
  const told = Object.getOwnPropertyDescriptor(prototype, "devicePixelContentBoxSize");
  if (!told) return;
  Object.defineProperty(prototype, "devicePixelContentBoxSize", {
    ...told,
    get() {
      const sizes = told.get.call(this);
      const [inlineSize, blockSize] = [this.contentRect.width, this.contentRect.height].map((it) => Math.round(it * devicePixelRatio));
      // The browser knows better how a size is rounded.
      return Math.abs(sizes[0].inlineSize - inlineSize) <= 1 ? sizes : [{ inlineSize, blockSize }];
    },
  });
}
