#include "core/import/trace/slice_edges.h"

#include <algorithm>
#include <map>

namespace npulens {
namespace {

using SliceEdge = TracePart::Edge;

class EdgePairing {
public:
    explicit EdgePairing(TraceEventParser& parser) : m_parser(parser) {}

    /// The edges of one thread, in file order.
    void addLane(std::vector<SliceEdge>& edges) {
        // Where the file's order is not that of time, a slice that ends as another begins does not hold it.
        if (!std::ranges::is_sorted(edges, {}, &SliceEdge::time))
            std::ranges::stable_sort(edges, {},
                                     [](const SliceEdge& edge) { return std::pair(edge.time, edge.begins); });
        std::vector<const SliceEdge*> open;
        const SliceEdge* early = nullptr;
        for (const SliceEdge& edge : edges) {
            if (edge.begins && early != nullptr && early->time == edge.time) {
                addPair(edge, *std::exchange(early, nullptr));
            } else if (edge.begins) {
                open.push_back(&edge);
            } else if (open.empty()) {
                addUnpaired(std::exchange(early, &edge));
            } else {
                addPair(takeBegin(open, edge), edge);
            }
        }
        addUnpaired(early);
        for (const SliceEdge* edge : open)
            addUnpaired(edge);
    }

    TracePart finish() {
        m_part.eventCount = 0;
        return std::move(m_part);
    }

private:
    /// An end closes the innermost slice, unless it names another: kernels overlap without nesting.
    static const SliceEdge& takeBegin(std::vector<const SliceEdge*>& open, const SliceEdge& end) {
        constexpr std::ptrdiff_t mostOverlapping = 64;
        const auto last = open.rbegin() + std::min(mostOverlapping, std::ssize(open));
        auto found =
            std::find_if(open.rbegin(), last, [&end](const SliceEdge* edge) { return edge->name == end.name; });
        if (found == last || end.name == StringId::None)
            found = open.rbegin();
        const SliceEdge& begin = **found;
        open.erase(std::next(found).base());
        return begin;
    }

    /// Of two fields with one key the later counts, so both ends' arguments are kept, under the name of the first.
    void addPair(const SliceEdge& begin, const SliceEdge& end) {
        m_text.assign("[{").append(end.fields).append(",").append(begin.fields).append(R"(,"ph":"X","dur":)");
        m_text.append(std::to_string((end.time - begin.time) / 1000)).append(".");
        m_text.append(std::to_string((end.time - begin.time) % 1000 + 1000), 1).append("}]");
        const std::size_t size = m_text.size();
        m_text.append(TraceEventParser::padding, ' ');
        m_part.badEvents += static_cast<int>(!m_parser.parse(std::string_view(m_text).substr(0, size), m_part));
    }

    /// A host's call may well have begun before the capture, or outlast it.
    void addUnpaired(const SliceEdge* edge) {
        if (edge == nullptr)
            return;
        ++(edge->isDeviceWork ? m_part.badEvents : m_part.unread[edge->begins ? "ph=B" : "ph=E"]);
        if (edge->begins && !edge->isDeviceWork)
            m_part.tracks.spans.push_back(
                {{edge->process, edge->thread}, edge->time, TrackEvents::unfinished, edge->name});
    }

    TraceEventParser& m_parser;
    TracePart m_part;
    std::string m_text;
};

} // namespace

TracePart pairSliceEdges(std::vector<TracePart>& parts, TraceEventParser& parser, const Progress& progress) {
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<SliceEdge>> lanes;
    for (TracePart& part : parts)
        for (SliceEdge& edge : std::exchange(part.edges, {}))
            lanes[{edge.process, edge.thread}].push_back(std::move(edge));
    EdgePairing pairing(parser);
    for (auto& [lane, edges] : lanes) {
        progress.throwIfCancelled();
        pairing.addLane(edges);
    }
    return pairing.finish();
}

} // namespace npulens
