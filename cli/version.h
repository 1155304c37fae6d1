/* The Makefile reads the package's version from here. */
#pragma once

#define DEMRADAR_VERSION "0.1.0"
