package e2e

import (
	"testing"
	"time"

	"zigzag/e2e/harness"
)

// BenchmarkDragOverASlowLink counts the pictures that a dragged slider gives at a round trip of 100 ms.
func BenchmarkDragOverASlowLink(b *testing.B) {
	address := harness.Delayed(b, harness.Serve(b), 100*time.Millisecond)
	tab := harness.Open(b, harness.Projector, address+"/?at=300")
	tab.Await(`document.querySelector("[data-chart] canvas")`)
	for b.Loop() {
		rates := harness.Eval[[2]float64](tab, `(async () => {
			const slider = document.querySelector('[data-slider="1.eta"]');
			const trails = document.querySelectorAll("#plot canvas")[1].getContext("2d");
			let [drawn, pictures, frames] = [false, 0, 0];
			trails.clearRect = (...box) => ((drawn = true), CanvasRenderingContext2D.prototype.clearRect.apply(trails, box));
			for (const start = performance.now(); performance.now() < start + 4000; frames++) {
				slider.valueAsNumber = 100 + (frames %% 150);
				slider.dispatchEvent(new Event("input"));
				await new Promise(requestAnimationFrame);
				[pictures, drawn] = [pictures + drawn, false];
			}
			return [pictures / 4, frames / 4];
		})()`)
		b.ReportMetric(rates[0], "pictures/s")
		b.ReportMetric(rates[1], "frames/s")
	}
}
