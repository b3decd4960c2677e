#include <jitlens/ui/chart_export.h>

#include <png.h>

#include <csetjmp>

namespace jitlens {

QByteArray pngOf(QImage pixels) {
    pixels.convertTo(QImage::Format_RGB888);
    QByteArray bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto release = qScopeGuard([&] { png_destroy_write_struct(&png, &info); });
    if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) {
        throw std::bad_alloc();
    }
    const auto append = [](png_structp writer, png_bytep data, std::size_t size) {
        static_cast<QByteArray*>(png_get_io_ptr(writer))->append(QByteArrayView(data, static_cast<qsizetype>(size)));
    };
    png_set_write_fn(png, &bytes, append, [](png_structp /*writer*/) {});
    png_set_IHDR(png, info, pixels.width(), pixels.height(), 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(png, info, pixels.dotsPerMeterX(), pixels.dotsPerMeterY(), PNG_RESOLUTION_METER);
    // Flat colour gains nothing from filters. Qt's writer tries them all, which takes as long as loading a large log.
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, 1);
    png_set_compression_mem_level(png, 5);
    png_write_info(png, info);
    for (int y = 0; y < pixels.height(); ++y) {
        png_write_row(png, pixels.constScanLine(y));
    }
    png_write_end(png, info);
    return bytes;
}

} // namespace jitlens
