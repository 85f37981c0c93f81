type Mediabunny = typeof import("../../libraries/mediabunny");

/**
 * Copies a recording's frames into an MP4 with one index at its start. Browsers record in fragments,
 * and Windows' own player cannot seek in those, or stops after the first.
 */
export async function indexedMP4(media: Mediabunny, recording: Blob): Promise<Blob> {
  const input = new media.Input({ source: new media.BlobSource(recording), formats: [media.MP4] });
  const [track] = await input.getVideoTracks();
  const decoderConfig = (await track.getDecoderConfig()) ?? undefined;
  const target = new media.BufferTarget();
  const output = new media.Output({ format: new media.Mp4OutputFormat({ fastStart: "in-memory" }), target });
  const frames = new media.EncodedVideoPacketSource("avc");
  output.addVideoTrack(frames);
  await output.start();
  for await (const packet of new media.EncodedPacketSink(track).packets()) await frames.add(packet, { decoderConfig });
  await output.finalize();
  return new Blob([target.buffer as ArrayBuffer], { type: recording.type });
}
