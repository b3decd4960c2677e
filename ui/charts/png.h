#pragma once

#include <QImage>

namespace jitlens {

/// An opaque image as a PNG file. A chart is mostly flat colour, so packing runs of pixels is enough: Qt's writer makes
/// a smaller file, but takes longer than all the drawing.
QByteArray pngOf(const QImage& image);

} // namespace jitlens
