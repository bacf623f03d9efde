#include "core/import/trace/track_reader.h"

#include <cmath>

namespace npulens {
namespace {

std::size_t hashOfParts(std::initializer_list<std::string_view> parts) {
    std::string joined;
    for (const std::string_view part : parts)
        joined.append(part).push_back('\n');
    return std::hash<std::string>()(joined);
}

/// Some tools write their numbers as texts.
std::optional<double> numberIn(simdjson::dom::element value) {
    if (double number = 0; value.get(number) == simdjson::SUCCESS)
        return number;
    bool isNumber = false;
    std::string_view text;
    const double number = value.get(text) == simdjson::SUCCESS ? bytesOf(text).toDouble(&isNumber) : 0;
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// "Read" and "MB/s" for "Read(MB/s)".
std::pair<std::string_view, std::string_view> seriesAndUnit(std::string_view key) {
    if (key == "KB" || key == "MB" || key == "MHz" || key == "%")
        return {{}, key};
    const std::size_t bracket = key.ends_with(')') ? key.rfind('(') : std::string_view::npos;
    if (bracket == std::string_view::npos)
        return {key, {}};
    return {trimmed(key.substr(0, bracket)), key.substr(bracket + 1, key.size() - bracket - 2)};
}

} // namespace

TrackReader::Fields TrackReader::fieldsOf(const RawEvent& event) {
    Fields fields;
    fields.name = tokens::plain(event.name);
    fields.id = tokens::plain(event.id);
    const std::string_view text = tokens::wholeValue(event.brace);
    simdjson::dom::object object;
    // It fails on an integer beyond 64 bits. The event is then shown without its arguments.
    if (m_parser.parse(text.data(), text.size(), false).get(object) != simdjson::SUCCESS)
        return fields;
    const auto isTrue = [](simdjson::dom::element value) { return simdjson::minify(value) == "true"; };
    for (const simdjson::dom::key_value_pair field : object) {
        simdjson::dom::object inner;
        const bool isFilledObject = field.value.get(inner) == simdjson::SUCCESS && inner.size() > 0;
        if (std::string_view name; field.key == "name" && field.value.get(name) == simdjson::SUCCESS) {
            fields.name = name;
        } else if (field.key == "args" && isFilledObject) {
            fields.arguments.push_back(inner);
        } else if (field.key == "id2" && isFilledObject) {
            fields.id = simdjson::minify(inner.begin().value());
            fields.isLocalId = inner.begin().key() == "local";
        } else if (field.key == "bind_id") {
            fields.boundFlow = simdjson::minify(field.value);
        } else if (field.key == "flow_in" || field.key == "flow_out") {
            (field.key == "flow_in" ? fields.flowsIn : fields.flowsOut) = isTrue(field.value);
        } else if (field.key == "bp") {
            fields.bindsToEnclosing = simdjson::minify(field.value) == R"("e")";
        }
    }
    return fields;
}

StringId TrackReader::argumentsOf(const Fields& fields) {
    std::string all;
    for (const simdjson::dom::object& arguments : fields.arguments) {
        const std::string text = simdjson::minify(arguments);
        if (!all.empty())
            all.back() = ',';
        all.append(text, all.empty() ? 0 : 1);
    }
    return m_intern(all);
}

TraceThread TrackReader::threadOf(const RawEvent& event, TrackEvents& out) {
    const auto idOf = [&](std::string_view token) -> std::int64_t {
        const std::string_view text = tokens::plain(token);
        if (text.empty())
            return 0;
        const std::int64_t id = tokens::identifier(token);
        if (!tokens::wholeNumber(text))
            out.spellings.try_emplace(id, m_intern(text));
        return id;
    };
    return {idOf(event.process), idOf(event.thread)};
}

void TrackReader::add(char phase, const RawEvent& event, TimeRange span, TrackEvents::Kind kind, TrackEvents& out) {
    const auto stageAmong = [phase](std::string_view begins, std::string_view steps, std::string_view ends) {
        using enum TrackEvents::Stage;
        const auto has = [phase](std::string_view phases) { return phases.find(phase) != std::string_view::npos; };
        return has(begins)  ? std::optional(Begin)
               : has(steps) ? std::optional(Step)
               : has(ends)  ? std::optional(End)
                            : std::nullopt;
    };
    if (phase == 'C')
        addSamples(event, span.start, out);
    else if (const auto ofFlow = stageAmong("s", "t", "f"))
        addFlowPoint(event, span.start, *ofFlow, out);
    else if (const auto ofAsync = stageAmong("bS", "nTp", "eF"))
        addAsyncEdge(event, span.start, *ofAsync, out);
    else
        addSpan(event, span, kind, out);
}

void TrackReader::addSpan(const RawEvent& event, TimeRange span, TrackEvents::Kind kind, TrackEvents& out) {
    using enum TrackEvents::Stage;
    const Fields fields = fieldsOf(event);
    const TraceThread on = threadOf(event, out);
    out.spans.push_back({on, span.start, span.end, m_intern(fields.name), argumentsOf(fields), kind});
    if (!fields.boundFlow.empty() && (fields.flowsIn || fields.flowsOut))
        out.flowPoints.push_back({hashOfParts({fields.boundFlow}), span.start,
                                  !fields.flowsIn   ? Begin
                                  : fields.flowsOut ? Step
                                                    : End,
                                  on});
}

void TrackReader::addAsyncEdge(const RawEvent& event, Ns time, TrackEvents::Stage stage, TrackEvents& out) {
    const Fields fields = fieldsOf(event);
    const std::string_view category = tokens::plain(event.category);
    out.asyncEdges.push_back(
        {hashOfParts({category, fields.id, fields.isLocalId ? tokens::plain(event.process) : std::string_view()}),
         stage,
         m_intern(category),
         {threadOf(event, out), time, time, m_intern(fields.name), argumentsOf(fields)}});
}

void TrackReader::addFlowPoint(const RawEvent& event, Ns time, TrackEvents::Stage stage, TrackEvents& out) {
    const Fields fields = fieldsOf(event);
    out.flowPoints.push_back({hashOfParts({tokens::plain(event.category), fields.name, fields.id}), time, stage,
                              threadOf(event, out), stage == TrackEvents::Stage::End && !fields.bindsToEnclosing});
}

void TrackReader::addSamples(const RawEvent& event, Ns time, TrackEvents& out) {
    // CANN tells its accelerators apart by an argument.
    constexpr std::string_view accelerator = "acc_id";
    const Fields fields = fieldsOf(event);
    if (fields.arguments.empty())
        return;
    std::string counter(fields.name);
    simdjson::dom::element id;
    if (fields.arguments.front().at_key(accelerator).get(id) == simdjson::SUCCESS)
        counter += ' ' + simdjson::minify(id);
    else if (!fields.id.empty())
        counter += ' ' + fields.id;
    const std::int64_t process = threadOf(event, out).process;
    for (const simdjson::dom::key_value_pair argument : fields.arguments.front()) {
        const auto value = numberIn(argument.value);
        if (!value || argument.key == accelerator)
            continue;
        const auto [series, unit] = seriesAndUnit(argument.key);
        const bool addsNothing = series.empty() || (fields.arguments.front().size() <= 2 && series == "value") ||
                                 fields.name.ends_with(series);
        out.samples.push_back({process, time, *value,
                               m_intern(addsNothing ? counter : counter + ' ' + std::string(series)), m_intern(unit)});
    }
}

void TrackReader::addMetadata(const RawEvent& event, TrackEvents& out) {
    const Fields fields = fieldsOf(event);
    const bool isOfProcess = fields.name == "process_name" || fields.name == "process_sort_index";
    if (fields.arguments.empty() ||
        (!isOfProcess && fields.name != "thread_name" && fields.name != "thread_sort_index"))
        return;
    const TraceThread on = threadOf(event, out);
    TrackEvents::Label& label = isOfProcess ? out.processes[on.process] : out.threads[on];
    if (std::string_view name; fields.arguments.front().at_key("name").get(name) == simdjson::SUCCESS)
        label.name = m_intern(name);
    if (std::int64_t place = 0; fields.arguments.front().at_key("sort_index").get(place) == simdjson::SUCCESS)
        label.place = place;
}

} // namespace npulens
