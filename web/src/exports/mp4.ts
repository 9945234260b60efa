/** The browser encodes the frames, and mediabunny puts them in the file. */
import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
} from "mediabunny";
import { EngineFailure } from "../engine/failure";
import type { Footage } from "./footage";

export async function encodeMp4(footage: Footage): Promise<Blob> {
  const { width, height, fps, count } = footage;
  const bitrate = new Quality("very-high");
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], {
    width,
    height,
    bitrate,
  });
  if (!codec) {
    const text = `This browser cannot encode a video of ${width}×${height}. Try a smaller size, or a GIF.`;
    throw new EngineFailure("unsupported", text);
  }
  const output = new Output({
    format: new Mp4OutputFormat({ fastStart: "in-memory" }),
    target: new BufferTarget(),
  });
  const source = new VideoSampleSource({ codec, bitrate });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  for (let i = 0; i < count; i++) {
    const timing = { timestamp: i / fps, duration: 1 / fps };
    const sample = new VideoSample(await footage.frame(i), {
      format: "RGBX",
      codedWidth: width,
      codedHeight: height,
      ...timing,
    });
    await source.add(sample);
    sample.close();
    footage.reportProgress((i + 1) / count);
  }
  await output.finalize();
  return new Blob(output.target.buffer ? [output.target.buffer] : [], { type: "video/mp4" });
}
