/* What the benchmark compares the program with. Each returns an exit status. */
#pragma once

/* Writes raw BGRA frames to standard output, each painted whole: markers circling over a ready picture. */
int paint_plainly(const char *picture_path, int frame_count);

/* Encodes a file of raw yuv420p frames, and prints the CPU seconds spent inside libx264: first as it comes,
 * then when it is told exactly which macroblocks changed. */
int time_x264_alone(const char *raw_video_path);
