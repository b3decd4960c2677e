#include "charts/chart_canvas.h"

#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>
#include <QScrollArea>
#include <QToolButton>

namespace jitlens {
namespace {

struct FileKind {
    const char* action;
    const char* suffix;
};

constexpr std::array fileKinds = {FileKind{"&PNG image…", "png"}, FileKind{"&SVG drawing…", "svg"},
                                  FileKind{"PD&F document…", "pdf"}, FileKind{"&Data as CSV…", "csv"}};

QToolButton* makeChartButton(const QString& name, const QString& text) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setAutoRaise(true);
    return button;
}

/// "node-growth-per-phase"
QString fileStemOf(const Chart& chart) {
    static const QRegularExpression others("[^a-z0-9]+");
    const QString stem = toQt(chart.title).toLower().split(others, Qt::SkipEmptyParts).join('-').left(60);
    return stem.isEmpty() ? "chart" : stem;
}

} // namespace

struct ChartPane::Parts {
    explicit Parts(ChartPane& owner);

    void addExportActions();
    void askAndExport(const FileKind& kind) const;
    void offerRange(const TimeRange& range, const QPoint& position) const;
    void activate(const MarkIndex& index) const;
    void showButtons() const;
    ExportOptions exportOptions() const { return {.zoom = canvas->zoom()}; }

    ChartPane& pane;
    std::vector<LabelledRun> runs;
    Chart chart;
    bool offersFilter = false;
    ChartCanvas* canvas = new ChartCanvas(chart);
    QScrollArea* scroller = new QScrollArea;
    Notice* notice = new Notice;
    Notice* caveat = new Notice(Qt::Horizontal);
    QToolButton* resetButton = makeChartButton("resetZoom", tr("Reset zoom"));
    QToolButton* exportButton = makeChartButton("exportChart", tr("Export"));
    QMenu* menu = new QMenu(&pane);
};

ChartPane::Parts::Parts(ChartPane& owner) : pane(owner) {
    auto* buttons = new QHBoxLayout(canvas);
    buttons->setContentsMargins(0, 0, 2, 0);
    buttons->setSpacing(2);
    buttons->setSizeConstraint(QLayout::SetNoConstraint);
    buttons->addStretch();
    buttons->addWidget(resetButton, 0, Qt::AlignTop);
    buttons->addWidget(exportButton, 0, Qt::AlignTop);
    exportButton->setMenu(menu);
    exportButton->setPopupMode(QToolButton::InstantPopup);
    addExportActions();

    scroller->setWidget(canvas);
    scroller->setWidgetResizable(true);
    scroller->setFocusProxy(canvas);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    pane.setBackgroundRole(QPalette::Base);
    pane.setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(&pane);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(scroller, 1);
    layout->addWidget(notice);
    layout->addWidget(caveat);

    connect(resetButton, &QToolButton::clicked, canvas, [this] { canvas->setZoom({}); });
    connect(canvas, &ChartCanvas::zoomChanged, &pane, [this] { showButtons(); });
    connect(canvas, &ChartCanvas::markClicked, &pane, [this](const MarkIndex& index) { activate(index); });
    connect(canvas, &ChartCanvas::rangeDragged, &pane,
            [this](const TimeRange& range, const QPoint& position) { offerRange(range, position); });
}

void ChartPane::Parts::addExportActions() {
    for (const FileKind& kind : fileKinds) {
        menu->addAction(tr(kind.action), &pane, [this, &kind] { askAndExport(kind); });
    }
    menu->addSeparator();
    menu->addAction(tr("&Copy image"), &pane,
                    [this] { QApplication::clipboard()->setImage(chartImage(chart, exportOptions())); });
}

void ChartPane::Parts::askAndExport(const FileKind& kind) const {
    const QString suffix = kind.suffix;
    QFileDialog dialog(&pane, tr("Export chart"), {}, QStringLiteral("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(fileStemOf(chart) + '.' + suffix);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    try {
        pane.exportTo(pathFromQt(dialog.selectedFiles().front()));
    } catch (const std::exception& error) {
        auto* box =
            new QMessageBox(QMessageBox::Warning, tr("Export chart"), toQt(error.what()), QMessageBox::Ok, &pane);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    }
}

void ChartPane::Parts::offerRange(const TimeRange& range, const QPoint& position) const {
    if (!offersFilter) {
        canvas->clearDrag();
        canvas->setZoom(range);
        return;
    }
    auto* choice = new QMenu(&pane);
    choice->setObjectName("rangeMenu");
    choice->setAttribute(Qt::WA_DeleteOnClose);
    choice->setActiveAction(
        choice->addAction(tr("&Zoom to this range"), &pane, [this, range] { canvas->setZoom(range); }));
    choice->addAction(tr("&Filter all pages to this range"), &pane,
                      [this, range] { emit pane.filterRequested(range); });
    connect(choice, &QMenu::aboutToHide, canvas, &ChartCanvas::clearDrag);
    choice->popup(position);
}

void ChartPane::Parts::activate(const MarkIndex& index) const {
    // Whoever listens may replace the chart.
    const Place place = placeOf(canvas->chartLayout(), index);
    if (!canvas->chartLayout().frames[index.panel].tallied) {
        emit pane.markActivated(index.panel, index.series, index.mark);
    }
    if (place) {
        emit pane.placeActivated(place);
    }
}

void ChartPane::Parts::showButtons() const {
    const bool zoomed = canvas->zoom().has_value();
    resetButton->setVisible(zoomed);
    canvas->setTitleInset(exportButton->sizeHint().width() + (zoomed ? resetButton->sizeHint().width() : 0) + 6);
}

ChartPane::ChartPane(QWidget* parent) : QWidget(parent), m_parts(std::make_unique<Parts>(*this)) {
    clear();
}

// The canvas refers to the chart, so it goes first.
ChartPane::~ChartPane() {
    delete m_parts->scroller;
}

void ChartPane::setChart(Chart chart, std::vector<LabelledRun> runs) {
    Parts& parts = *m_parts;
    const bool continues = chart.title == parts.chart.title &&
                           std::ranges::equal(runs, parts.runs, {}, &LabelledRun::run, &LabelledRun::run);
    parts.chart = std::move(chart);
    parts.runs = std::move(runs);
    parts.canvas->reset();
    if (!continues) {
        parts.canvas->setZoom({});
    }
    const Chart& shown = parts.chart;
    const NotRecorded why = shown.notRecorded.value_or(NotRecorded{shown.note});
    (shown.panels.empty() ? parts.notice : parts.caveat)->setNotice(why);
    parts.notice->setVisible(shown.panels.empty());
    parts.caveat->setVisible(!shown.panels.empty() && shown.notRecorded);
    parts.scroller->setVisible(!shown.panels.empty());
    parts.menu->setEnabled(!shown.panels.empty());
    parts.showButtons();
    updateGeometry();
}

QSize ChartPane::sizeHint() const {
    const Parts& parts = *m_parts;
    if (parts.chart.panels.empty()) {
        return parts.notice->sizeHint();
    }
    return parts.canvas->sizeHint() + QSize(0, parts.caveat->isHidden() ? 0 : parts.caveat->sizeHint().height());
}

void ChartPane::clear() {
    setChart({}, {});
}

const Chart& ChartPane::chart() const {
    return m_parts->chart;
}

void ChartPane::setZoom(std::optional<TimeRange> range) {
    m_parts->canvas->setZoom(range);
}

std::optional<TimeRange> ChartPane::zoom() const {
    return m_parts->canvas->zoom();
}

void ChartPane::setOffersFilter(bool offers) {
    m_parts->offersFilter = offers;
}

void ChartPane::setFilterRange(std::optional<TimeRange> range) {
    m_parts->canvas->setFilterRange(range);
}

void ChartPane::exportTo(const std::filesystem::path& path) const {
    exportChart(m_parts->chart, path, m_parts->runs, m_parts->exportOptions());
}

QMenu* ChartPane::exportMenu() const {
    return m_parts->menu;
}

QPoint ChartPane::positionOf(std::size_t panel, std::size_t series, std::size_t mark) const {
    ChartCanvas& canvas = *m_parts->canvas;
    return canvas.mapTo(this, visibleBoxOf(canvas.chartLayout(), {panel, series, mark}).center().toPoint());
}

} // namespace jitlens
