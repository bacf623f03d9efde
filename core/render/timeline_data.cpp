#include "core/render/html_timeline.h"

#include "core/derive/replay/meetings.h"
#include "core/render/html_sections.h"
#include "core/render/timeline_facts.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <bit>
#include <numeric>

namespace npulens {
namespace {

class TimelineDataWriter {
public:
    TimelineDataWriter(const Report& report, const std::vector<Language>& languages, const RenderOptions& options)
        : m_report(report),
          m_whole(report.result.data->profile().whole ? std::optional(report.result.data->wholeJob()) : std::nullopt),
          m_job(m_whole ? *m_whole : *report.result.data), m_meetings(meetingsOf(m_job.profile())),
          m_facts(m_job, languages, options) {}

    QByteArray write() && {
        m_json.StartObject();
        list("scenes", m_report.timeline.scenes, [this](const ReportTimeline::Scene& scene) { write(scene); });
        list("facts", m_facts.facts(), [this](const Numbers& fact) { write(fact); });
        list("stacks", m_facts.stacks(), [this](const Numbers& stack) { write(stack); });
        list("texts", m_facts.texts(), [this](const QStringList& spellings) {
            m_json.StartArray();
            for (const QString& spelling : spellings)
                write(spelling);
            m_json.EndArray();
        });
        m_json.EndObject();
        return {m_buffer.GetString(), static_cast<qsizetype>(m_buffer.GetSize())};
    }

private:
    using Event = ReportTimeline::Event;
    using Kind = ReportTimeline::Kind;
    using Numbers = TimelineFacts::Numbers;

    template <typename Items, typename WriteItem>
    void list(const char* key, const Items& items, const WriteItem& writeItem) {
        m_json.Key(key);
        m_json.StartArray();
        for (const auto& item : items)
            writeItem(item);
        m_json.EndArray();
    }

    void write(const QString& text) {
        const QByteArray bytes = text.toUtf8();
        m_json.String(bytes.constData(), static_cast<rapidjson::SizeType>(bytes.size()));
    }

    void write(const Numbers& numbers) {
        m_json.StartArray();
        for (const std::int64_t number : numbers)
            m_json.Int64(number);
        m_json.EndArray();
    }

    void member(const char* key, const Numbers& numbers) {
        m_json.Key(key);
        write(numbers);
    }

    void member(const char* key, std::int64_t number) {
        m_json.Key(key);
        m_json.Int64(number);
    }

    void write(const ReportTimeline::Scene& scene) {
        m_scene = &scene;
        m_extras = {};
        m_json.StartObject();
        member("title", m_facts.text(scene.title));
        member("choice", m_facts.text(scene.choice));
        member("length", scene.step.length());
        member("from", scene.shown.start - scene.step.start);
        member("path", numbersOf(scene.path, 0));
        list("ranks", scene.ranks, [this](const ReportTimeline::RankTracks& rank) { write(rank); });
        member("joined", m_extras.joined);
        member("waits", m_extras.waits);
        list("sights", scene.sights, [this](const ReportTimeline::Sight& sight) { write(sight); });
        m_json.EndObject();
    }

    void write(const ReportTimeline::RankTracks& rank) {
        m_exchangeOfRow.clear();
        const std::vector<Exchange>& exchanges = m_meetings.ofRank[rank.index];
        const TimeRange shown = m_scene->shown.shifted(-m_meetings.shifts[rank.index]);
        for (std::uint32_t index = 0; index < exchanges.size(); ++index)
            if (const Exchange& each = exchanges[index]; each.row != noId && shown.overlaps(each.start, each.end))
                m_exchangeOfRow.insert(each.row, index);
        m_json.StartObject();
        member("index", rank.index);
        member("title", m_facts.text(rank.title));
        member("remark", m_facts.text(rank.remark));
        list("lanes", rank.tracks, [&](const ReportTimeline::Track& track) {
            m_json.StartObject();
            member("title", m_facts.text(track.title));
            member("host", static_cast<int>(track.isOnHost));
            member("thread", track.launchingThread);
            list("rows", track.rows, [&](const ReportTimeline::Events& row) { write(numbersOf(row, rank.index)); });
            m_json.EndObject();
        });
        m_json.EndObject();
    }

    void write(const ReportTimeline::Sight& sight) {
        Numbers stretches;
        stretches.reserve(sight.stretches.size() * 3);
        for (const auto& [rank, time] : sight.stretches)
            stretches.insert(stretches.end(), {rank, time.start - m_scene->step.start, time.length()});
        Numbers& events = m_extras.marked[sight.finding];
        std::adjacent_difference(events.begin(), events.end(), events.begin());
        m_json.StartObject();
        m_json.Key("anchor");
        write(findingAnchor(*m_report.advice, sight.finding));
        member("title", m_facts.text(m_report.advice->findings[sight.finding].title));
        member("ranks", Numbers(sight.ranks.begin(), sight.ranks.end()));
        member("events", events);
        member("stretches", stretches);
        member("allStretches", static_cast<std::int64_t>(sight.allStretches));
        m_json.EndObject();
    }

    /// 1 more than the time from its call to its start, and 0 if that is not known.
    Ns launchLead(std::uint32_t index, const Event& event) const {
        const Rank& rank = m_job.profile().ranks[index];
        const Ns call = event.kind == Kind::Kernel ? rank.kernels.callTime[event.source]
                        : event.kind == Kind::Copy ? rank.activity->streamTasks[event.source].callTime
                                                   : -1;
        const Ns lead = event.start - m_meetings.shifts[index] - call;
        return call < 0 || lead < 0 || event.count > 1 ? 0 : lead + 1;
    }

    void noteWait(std::uint32_t rank, const Event& event) {
        const auto found = m_exchangeOfRow.constFind(event.source);
        if (event.kind != Kind::Exchange && (event.kind != Kind::Kernel || found == m_exchangeOfRow.cend()))
            return;
        const ExchangeRef own{rank, event.kind == Kind::Exchange ? event.source : *found};
        const Exchange& exchange = m_meetings.at(own);
        // Where it waited for absent ranks too, the last that is here was not the last to come.
        const bool knowsLast = exchange.forPeers > 0 && exchange.forAbsent == 0;
        if (exchange.waiting() > 0)
            m_extras.waits.insert(m_extras.waits.end(),
                                  {m_extras.count, exchange.waiting(),
                                   knowsLast ? m_job.profile().ranks[m_meetings.lastFor(own).rank].id : noId});
    }

    Numbers numbersOf(const ReportTimeline::Events& row, std::uint32_t rank) {
        Numbers numbers;
        numbers.reserve(row.size() * 4);
        Ns reached = m_scene->step.start;
        for (const Event& event : row) {
            const std::int64_t fact = event.kind == Kind::Path ? m_facts.ofPath(m_scene->pathParts[event.source])
                                                               : m_facts.ofEvent(rank, event);
            numbers.insert(numbers.end(), {event.start - reached, event.end - event.start,
                                           fact * 2 + static_cast<int>(event.isOnPath), launchLead(rank, event)});
            reached = event.end;
            if (event.count > 1 || event.busy != event.end - event.start)
                m_extras.joined.insert(m_extras.joined.end(), {m_extras.count, event.count, event.busy});
            else
                noteWait(rank, event);
            for (std::uint64_t left = event.findings; left != 0; left &= left - 1)
                m_extras.marked[std::countr_zero(left)].push_back(m_extras.count);
            ++m_extras.count;
        }
        return numbers;
    }

    /// What only some events of a scene have. They go by their number in the order of writing.
    struct Extras {
        std::int64_t count = 0;
        Numbers joined;
        Numbers waits;
        std::map<std::size_t, Numbers> marked; ///< By finding.
    };

    const Report& m_report;
    std::optional<Dataset> m_whole;
    const Dataset& m_job;
    const Meetings& m_meetings;
    TimelineFacts m_facts;
    rapidjson::StringBuffer m_buffer;
    rapidjson::Writer<rapidjson::StringBuffer> m_json{m_buffer};
    const ReportTimeline::Scene* m_scene = nullptr;
    Extras m_extras;
    QHash<std::uint32_t, std::uint32_t> m_exchangeOfRow;
};

} // namespace

QByteArray timelineData(const Report& report, const std::vector<Language>& languages, const RenderOptions& options) {
    return Html::harmlessJson(TimelineDataWriter(report, languages, options).write());
}

} // namespace npulens
