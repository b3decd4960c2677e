#pragma once

#include <jitlens/model/query.h>

#include <QObject>
#include <QThreadPool>

#include <array>

namespace jitlens {

/// A part of the workspace that can change.
enum class Aspect : std::uint8_t {
    Runs = 1,       ///< which are open, and their order, labels and groups
    CurrentRun = 2, ///< another run, or the same one read again
    Filter = 4,
    Selection = 8,
    CodePaths = 16,
    Page = 32,
};
Q_DECLARE_FLAGS(Aspects, Aspect)

/// The one owner of the open runs, the filter and the selection. Pages talk to it and never to each other.
/// It belongs to the window's thread.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();
    ~Workspace() override;

    const std::vector<LabelledRun>& runs() const { return m_runs; }
    /// Null only while nothing is open.
    const LabelledRun* currentRun() const { return find(m_here.place.run); }
    /// Null for a run that is not open.
    const LabelledRun* find(const Run* run) const;
    /// All runs with the current one first, as a chart takes them.
    std::vector<LabelledRun> runsCurrentFirst() const;

    /// Loads in the background and adds the runs. What cannot be read is reported through `failed`.
    void open(std::vector<std::filesystem::path> inputs, RunGroup group = RunGroup::None);
    void cancelLoading();
    /// Gives each a colour and a distinct label. The first becomes current.
    void addRuns(std::vector<LabelledRun> runs);
    /// Swaps a run for a later reading of the same process. The selection stays, by compile id or method name.
    void replaceRun(const Run* old, RunPtr run);
    void closeRuns(std::span<const Run* const> runs);
    void moveRun(const Run* run, std::size_t position);
    void setLabel(const Run* run, std::string label);
    void setGroup(std::span<const Run* const> runs, RunGroup group);
    /// The selected method stays selected if this run has one of the same name.
    void setCurrentRun(const Run* run);

    const Filter& filter() const { return m_filter; }
    void setFilter(Filter filter);
    void setTimeRange(std::optional<TimeRange> range);

    const CodePaths& codePaths() const { return m_codePaths; }
    void setCodePaths(CodePaths paths);

    /// Its run is the current one; it may have no method. A method that was compiled always comes with a compilation.
    const Place& selection() const { return m_here.place; }
    /// The name of the page on show.
    const QString& page() const { return m_here.page; }
    /// Selects a place and shows the page for its topic. A place outside the open runs is ignored.
    void goTo(const Place& place);
    /// Selects a place and stays on the page.
    void select(const Place& place);
    void showPage(const QString& name);
    bool canGoBack() const { return !m_back.empty(); }
    bool canGoForward() const { return !m_forward.empty(); }
    void goBack();
    void goForward();

    /// The filter and the code paths, for a view of the whole run.
    Query query() const;

    /// Grows whenever one of the aspects changes.
    std::uint64_t revision(Aspects aspects) const;
    /// Whether a load or another job is under way.
    bool isBusy() const { return m_jobCount > 0; }
    /// Handles events until no job is under way and the pages on show are up to date.
    void settle();

signals:
    void changed(jitlens::Aspects aspects);
    /// `what` names the input; `share` runs from 0 to 1.
    void loadProgressed(const QString& what, double share);
    void loadEnded();
    void opened(const std::filesystem::path& input);
    void becameIdle();
    /// Anyone may emit these two with plain text. The window shows a failure in a banner, and news briefly.
    void failed(const QString& message);
    void announced(const QString& message);

private:
    friend class Job;
    class Loader;
    struct Visit {
        Place place;
        QString page;
        bool operator==(const Visit&) const = default;
    };

    void visit(Visit next);
    void arrive(Visit next, Aspects also = {});
    void notify(Aspects aspects);
    LabelledRun* entryOf(const Run* run);

    std::vector<LabelledRun> m_runs;
    Filter m_filter;
    CodePaths m_codePaths;
    Visit m_here;
    std::vector<Visit> m_back;
    std::vector<Visit> m_forward;
    std::array<std::uint64_t, 6> m_revisions{};
    int m_jobCount = 0;
    std::unique_ptr<Loader> m_loader;
    QThreadPool m_pool;
};

} // namespace jitlens

// Inside the namespace, these would hide Qt's own operators for keys and flags.
Q_DECLARE_OPERATORS_FOR_FLAGS(jitlens::Aspects)
