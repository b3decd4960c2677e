#include "state/loader.h"
#include "state/page_names.h"

#include <jitlens/model/load.h>
#include <jitlens/model/method_index.h>
#include <jitlens/model/method_keys.h>

#include <QCoreApplication>

#include <set>

namespace jitlens {
namespace {

constexpr std::size_t longestHistory = 200;

/// Notices the events that may leave more to do.
class ActivityWatch : public QObject {
public:
    bool takeActivity() { return std::exchange(m_active, false); }
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_active |= event->type() == QEvent::MetaCall || event->type() == QEvent::LayoutRequest;
        return false;
    }

private:
    bool m_active = true;
};

QString pageFor(Topic topic) {
    switch (topic) {
    case Topic::Method: return "method";
    case Topic::Code: return "code";
    case Topic::Inlining: return "inlining";
    case Topic::Deoptimisations: return "deoptimisations";
    case Topic::Timeline: return "timeline";
    case Topic::Metrics: return "metrics";
    case Topic::Gc: return "gc";
    case Topic::Overview: break;
    }
    return "overview";
}

/// The place's method in another run.
Place sameMethodIn(const Run& run, const Place& place) {
    return Place::of(run, place.method ? run.index<MethodKeys>().match(*place.run, place.method) : MethodId());
}

/// The place in a later reading of the same process, where rows may have moved but compile ids have not.
Place samePlaceIn(const Run& run, const Place& place) {
    const MaybeInt compileId = place.compilation ? place.run->compilations[place.compilation].compileId : MaybeInt();
    const auto found = std::ranges::find(run.compilations, compileId, &Compilation::compileId);
    Place moved = compileId && found != run.compilations.end()
                      ? Place::of(run, CompilationId(found - run.compilations.begin()))
                      : sameMethodIn(run, place);
    moved.topic = place.topic;
    return moved;
}

/// The compilation that stands for a method: its newest finished one at the highest tier, OSR only failing others.
CompilationId mainCompilation(const Run& run, MethodId method) {
    const auto merit = [&run](CompilationId id) {
        const Compilation& compilation = run.compilations[id];
        const bool mayBeProfiled = compilation.tier == Tier::Unknown && compilation.compiler == Compiler::C1;
        return std::tuple(compilation.finished(), rankOf(mayBeProfiled ? Tier::C1Profiled : compilation.tier),
                          !compilation.osr, id.index());
    };
    const auto history = run.index<MethodHistories>().of(method);
    return history.empty() ? CompilationId() : std::ranges::max(history, {}, merit);
}

} // namespace

Workspace::Workspace() : m_here{{}, pageFor(Topic::Overview)}, m_loader(std::make_unique<Loader>(*this)) {
    // A long load or a recording must not hold up the jobs of the pages, even on one core.
    m_pool.setMaxThreadCount(std::max(m_pool.maxThreadCount(), 4));
}

Workspace::~Workspace() {
    blockSignals(true);
    m_loader->cancel();
    // An export that is under way may still need this thread to draw its charts.
    while (!m_pool.waitForDone(1)) {
        QCoreApplication::sendPostedEvents(this);
    }
}

const LabelledRun* Workspace::find(const Run* run) const {
    const auto found = std::ranges::find(m_runs, run, [](const LabelledRun& each) { return each.run.get(); });
    return found == m_runs.end() ? nullptr : &*found;
}

LabelledRun* Workspace::entryOf(const Run* run) {
    const LabelledRun* found = find(run);
    return found == nullptr ? nullptr : &m_runs[found - m_runs.data()];
}

std::vector<LabelledRun> Workspace::runsCurrentFirst() const {
    std::vector<LabelledRun> runs = m_runs;
    std::stable_partition(runs.begin(), runs.end(),
                          [this](const LabelledRun& each) { return each.run.get() == selection().run; });
    return runs;
}

void Workspace::open(std::vector<std::filesystem::path> inputs, RunGroup group) {
    if (!inputs.empty()) {
        m_loader->add({std::move(inputs), group});
    }
}

void Workspace::cancelLoading() {
    m_loader->cancel();
}

void Workspace::addRuns(std::vector<LabelledRun> runs) {
    if (runs.empty()) {
        return;
    }
    std::set<int> taken;
    for (const LabelledRun& run : m_runs) {
        taken.insert(run.colour);
    }
    const std::size_t first = m_runs.size();
    int colour = 0;
    for (LabelledRun& run : runs) {
        while (taken.contains(colour)) {
            ++colour;
        }
        run.colour = colour++;
        m_runs.push_back(std::move(run));
    }
    makeLabelsDistinct(m_runs, first);
    const auto adds = [&](RunGroup group) {
        return std::ranges::count(std::span(m_runs).subspan(first), group, &LabelledRun::group) > 0;
    };
    const bool isComparison = adds(RunGroup::Base) && adds(RunGroup::New);
    arrive({sameMethodIn(*m_runs[first].run, selection()), isComparison ? "compare" : page()}, Aspect::Runs);
}

void Workspace::replaceRun(const Run* old, RunPtr run) {
    LabelledRun* entry = entryOf(old);
    if (entry == nullptr) {
        return;
    }
    const RunPtr keptForMatching = std::exchange(entry->run, std::move(run));
    const auto moved = [&](Visit each) {
        if (each.place.run == old) {
            each.place = samePlaceIn(*entry->run, each.place);
        }
        return each;
    };
    std::ranges::transform(m_back, m_back.begin(), moved);
    std::ranges::transform(m_forward, m_forward.begin(), moved);
    arrive(moved(m_here), Aspect::Runs);
}

void Workspace::closeRuns(std::span<const Run* const> runs) {
    const auto closing = [runs](const Run* run) { return std::ranges::find(runs, run) != runs.end(); };
    const std::vector<LabelledRun> keptForMatching = m_runs;
    const std::size_t position = currentRun() == nullptr ? 0 : currentRun() - m_runs.data();
    if (std::erase_if(m_runs, [&](const LabelledRun& each) { return closing(each.run.get()); }) == 0) {
        return;
    }
    std::erase_if(m_back, [&](const Visit& each) { return closing(each.place.run); });
    std::erase_if(m_forward, [&](const Visit& each) { return closing(each.place.run); });
    Visit next = m_here;
    if (m_runs.empty()) {
        next = {{}, pageFor(Topic::Overview)};
        m_filter = {};
    } else if (closing(selection().run)) {
        next.place = sameMethodIn(*m_runs[std::min(position, m_runs.size() - 1)].run, selection());
    }
    arrive(next, m_runs.empty() ? Aspect::Runs | Aspect::Filter : Aspect::Runs);
}

void Workspace::moveRun(const Run* run, std::size_t position) {
    if (const LabelledRun* entry = find(run)) {
        const LabelledRun moved = *entry;
        m_runs.erase(m_runs.begin() + (entry - m_runs.data()));
        m_runs.insert(m_runs.begin() + static_cast<std::ptrdiff_t>(std::min(position, m_runs.size())), moved);
        notify(Aspect::Runs);
    }
}

void Workspace::setLabel(const Run* run, std::string label) {
    LabelledRun* entry = entryOf(run);
    if (entry == nullptr || label.empty() || label == entry->label) {
        return;
    }
    if (std::ranges::find(m_runs, label, &LabelledRun::label) != m_runs.end()) {
        emit failed(QString("Another run is already labelled “%1”.").arg(QString::fromStdString(label)));
        return;
    }
    entry->label = std::move(label);
    notify(Aspect::Runs);
}

void Workspace::setGroup(std::span<const Run* const> runs, RunGroup group) {
    for (const Run* run : runs) {
        if (LabelledRun* entry = entryOf(run)) {
            entry->group = group;
        }
    }
    notify(Aspect::Runs);
}

void Workspace::setCurrentRun(const Run* run) {
    if (run != selection().run && find(run) != nullptr) {
        select(sameMethodIn(*run, selection()));
    }
}

void Workspace::setFilter(Filter filter) {
    if (filter != m_filter) {
        m_filter = std::move(filter);
        notify(Aspect::Filter);
    }
}

void Workspace::setTimeRange(std::optional<TimeRange> range) {
    Filter next = m_filter;
    next.time = range;
    setFilter(std::move(next));
}

void Workspace::setCodePaths(CodePaths paths) {
    if (paths != m_codePaths) {
        m_codePaths = std::move(paths);
        notify(Aspect::CodePaths);
    }
}

void Workspace::goTo(const Place& place) {
    visit({place, pageFor(place.topic)});
}

void Workspace::select(const Place& place) {
    visit({place, page()});
}

void Workspace::showPage(const QString& name) {
    visit({selection(), name});
}

void Workspace::goBack() {
    if (canGoBack()) {
        m_forward.push_back(m_here);
        Visit previous = std::move(m_back.back());
        m_back.pop_back();
        arrive(std::move(previous));
    }
}

void Workspace::goForward() {
    if (canGoForward()) {
        m_back.push_back(m_here);
        Visit next = std::move(m_forward.back());
        m_forward.pop_back();
        arrive(std::move(next));
    }
}

Query Workspace::query() const {
    return {.filter = m_filter, .codePaths = m_codePaths};
}

std::uint64_t Workspace::revision(Aspects aspects) const {
    std::uint64_t sum = 0;
    for (std::size_t bit = 0; bit < m_revisions.size(); ++bit) {
        sum += aspects.testFlag(static_cast<Aspect>(1U << bit)) ? m_revisions[bit] : 0;
    }
    return sum;
}

void Workspace::settle() {
    // A refresh may show another page, and a new layout reaches one more level of widgets with each round.
    constexpr int mostIdleRounds = 100;
    ActivityWatch watch;
    QCoreApplication::instance()->installEventFilter(&watch);
    for (int idleRounds = 0; isBusy() || (watch.takeActivity() && ++idleRounds < mostIdleRounds);) {
        QCoreApplication::processEvents(isBusy() ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
    }
}

void Workspace::visit(Visit next) {
    if (next == m_here || find(next.place.run) == nullptr) {
        return;
    }
    if (m_back.size() == longestHistory) {
        m_back.erase(m_back.begin());
    }
    m_back.push_back(m_here);
    m_forward.clear();
    arrive(std::move(next));
}

void Workspace::arrive(Visit next, Aspects also) {
    Place& place = next.place;
    if (place && !place.method && !place.compilation && isMethodTab(next.page)) {
        const std::vector<MethodCost> costs = methodCosts(*place.run, m_filter);
        place.method = costs.empty() ? MethodId() : costs.front().method;
    }
    if (place.method && !place.compilation) {
        place.compilation = mainCompilation(*place.run, place.method);
    }
    also.setFlag(Aspect::CurrentRun, place.run != m_here.place.run);
    also.setFlag(Aspect::Selection, place != m_here.place);
    also.setFlag(Aspect::Page, next.page != m_here.page);
    m_here = std::move(next);
    notify(also);
}

void Workspace::notify(Aspects aspects) {
    for (std::size_t bit = 0; bit < m_revisions.size(); ++bit) {
        m_revisions[bit] += aspects.testFlag(static_cast<Aspect>(1U << bit)) ? 1 : 0;
    }
    emit changed(aspects);
}

} // namespace jitlens
