/* The one place that names the release. */
#pragma once

#define DEMRADAR_VERSION "0.3.1"
