#include "scripts/bench/baseline.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc == 4 && strcmp(argv[1], "paint") == 0)
        return paint_plainly(argv[2], atoi(argv[3]));
    if (argc == 3 && strcmp(argv[1], "x264") == 0)
        return time_x264_alone(argv[2]);
    fputs("usage: baseline paint PICTURE.png FRAMES | baseline x264 RAW.mkv\n", stderr);
    return 2;
}
