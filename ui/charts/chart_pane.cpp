#include "charts/chart_canvas.h"
#include "widgets/saving.h"

#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMenu>
#include <QRegularExpression>
#include <QScrollArea>
#include <QToolButton>

namespace jitlens {
namespace {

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

ChartPane::ChartPane(Workspace& workspace, const QString& name) : ChartPane(workspace, name, Options()) {}

ChartPane::ChartPane(Workspace& workspace, const QString& name, Options options)
    : m_workspace(workspace), m_options(options), m_canvas(new ChartCanvas), m_scroller(new QScrollArea),
      m_notice(new Notice), m_caveat(new Notice(Qt::Horizontal)),
      m_resetZoom(makeChartButton("resetZoom", "Reset zoom")), m_export(makeChartButton("exportChart", "Export")) {
    setObjectName(name);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);

    auto* buttons = new QHBoxLayout(m_canvas);
    buttons->setContentsMargins(0, 0, 2, 0);
    buttons->setSpacing(2);
    buttons->setSizeConstraint(QLayout::SetNoConstraint);
    buttons->addStretch();
    buttons->addWidget(m_resetZoom, 0, Qt::AlignTop);
    buttons->addWidget(m_export, 0, Qt::AlignTop);
    m_export->setMenu(makeExportMenu());
    m_export->setPopupMode(QToolButton::InstantPopup);

    m_scroller->setWidget(m_canvas);
    m_scroller->setWidgetResizable(true);
    m_scroller->setFocusProxy(m_canvas);
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroller->hide();
    m_caveat->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_scroller, 1);
    layout->addWidget(m_notice);
    layout->addWidget(m_caveat);

    connect(m_resetZoom, &QToolButton::clicked, this, [this] {
        m_canvas->setFocus();
        m_canvas->setZoom({});
    });
    connect(m_canvas, &ChartCanvas::zoomChanged, this, &ChartPane::showButtons);
    connect(m_canvas, &ChartCanvas::markActivated, this, &ChartPane::activate);
    connect(m_canvas, &ChartCanvas::rangeChosen, this, &ChartPane::offerRange);
}

QMenu* ChartPane::makeExportMenu() {
    auto* menu = new QMenu(this);
    menu->setObjectName("exportMenu");
    for (const auto& [text, suffix] : {std::pair("&PNG image…", "png"),
                                       {"&SVG drawing…", "svg"},
                                       {"PD&F document…", "pdf"},
                                       {"&Data as CSV…", "csv"}}) {
        menu->addAction(text, this, [this, chosen = suffix] { askAndExport(chosen); });
    }
    menu->addSeparator();
    menu->addAction("&Copy image", this, [this] {
        QApplication::clipboard()->setImage(chartImage(chart(), {.zoom = zoom()}));
        emit m_workspace.announced("Copied the chart");
    });
    return menu;
}

void ChartPane::askAndExport(const QString& suffix) {
    saveAs(
        m_workspace, *this, "Export the chart", fileStemOf(chart()) + '.' + suffix,
        [&workspace = m_workspace, shown = chart(), runs = m_runs, range = zoom()](const std::filesystem::path& path) {
            Job::onWindowThread(workspace, [&] { exportChart(shown, path, runs, {.zoom = range}); });
        });
}

void ChartPane::offerRange(const TimeRange& range, const QPoint& position) {
    if (!m_options.offersFilter) {
        m_canvas->clearRange();
        m_canvas->setZoom(range);
        return;
    }
    auto* choice = new QMenu(this);
    choice->setObjectName("rangeMenu");
    choice->setAttribute(Qt::WA_DeleteOnClose);
    choice->setActiveAction(
        choice->addAction("&Zoom to this range", this, [this, range] { m_canvas->setZoom(range); }));
    choice->addAction("&Filter all pages to this range", this, [this, range] { m_workspace.setTimeRange(range); });
    connect(choice, &QMenu::aboutToHide, m_canvas, &ChartCanvas::clearRange);
    choice->popup(position);
}

void ChartPane::activate(const MarkIndex& index) {
    // Whoever listens may replace the chart.
    const Place place = placeOf(m_canvas->chartLayout(), index);
    if (!m_canvas->chartLayout().frames[index.panel].tallied) {
        emit markActivated(index.panel, index.series, index.mark);
    }
    m_options.staysOnPage ? m_workspace.select(place) : m_workspace.goTo(place);
}

void ChartPane::showButtons() {
    const bool zoomed = zoom().has_value();
    m_resetZoom->setVisible(zoomed);
    m_canvas->setTitleInset(m_export->sizeHint().width() + (zoomed ? m_resetZoom->sizeHint().width() : 0) + 6);
}

void ChartPane::setChart(Chart next) {
    const std::vector<LabelledRun> before = std::exchange(m_runs, m_workspace.runsCurrentFirst());
    if (next.title != chart().title ||
        !std::ranges::equal(before, m_runs, {}, &LabelledRun::label, &LabelledRun::label)) {
        m_canvas->setZoom({});
    }
    m_canvas->setChart(std::move(next));

    const Chart& shown = chart();
    (shown.panels.empty() ? m_notice : m_caveat)->setNotice(shown.notRecorded.value_or(NotRecorded{shown.note}));
    m_notice->setVisible(shown.panels.empty());
    m_caveat->setVisible(!shown.panels.empty() && shown.notRecorded);
    m_scroller->setVisible(!shown.panels.empty());
    showButtons();
    updateGeometry();
}

QSize ChartPane::sizeHint() const {
    if (chart().panels.empty()) {
        return m_notice->sizeHint();
    }
    return m_canvas->sizeHint() + QSize(0, m_caveat->isHidden() ? 0 : m_caveat->sizeHint().height());
}

const Chart& ChartPane::chart() const {
    return m_canvas->chart();
}

std::optional<TimeRange> ChartPane::zoom() const {
    return m_canvas->zoom();
}

void ChartPane::setFilterRange(std::optional<TimeRange> range) {
    m_canvas->setFilterRange(range);
}

QPoint ChartPane::positionOf(std::size_t panel, std::size_t series, std::size_t mark) const {
    return m_canvas->mapTo(this, visibleBoxOf(m_canvas->chartLayout(), {panel, series, mark}).center().toPoint());
}

} // namespace jitlens
