// Runs before the page's own script, and counts every byte asked for or received before the first picture.
(() => {
  const frames = [];
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => frames.push({ at: performance.now(), size: data.byteLength }));
    }
  };
  window.bytesBeforePicture = () => {
    const [painted] = performance.getEntriesByName("zigzag:painted");
    const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    return [...files.map((file) => ({ at: file.startTime, size: file.transferSize })), ...frames]
      .filter(({ at }) => at <= painted.startTime)
      .reduce((sum, { size }) => sum + size, 0);
  };
})();
