// Draws a chart as an svg element, whose classes the page's style sheet knows.
#pragma once

#include <pugixml.hpp>

#include "reports/chart.h"

namespace ykchaos {

void AddSvgChart(pugi::xml_node parent, const Chart& chart);

}  // namespace ykchaos
