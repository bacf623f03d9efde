#include "core/gate/suite.h"

#include "core/advisor/rules/rule_node.h"
#include "core/base/diagnostic.h"

#include <QRegularExpression>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

/// It becomes part of a path.
QString nameOf(const RuleNode& node) {
    static const QRegularExpression outward(R"(^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.?([/\\]|$))");
    if (node.string().isEmpty() || node.string().contains(outward))
        node.fail(Text::tr("\"%1\" cannot be the name of a model.").arg(node.string()));
    return node.string();
}

/// Adds each model and each case once.
class SuiteFiller {
public:
    explicit SuiteFiller(Suite& suite) : m_suite(suite) {}

    /// `url` counts only for a new one.
    SuiteModel& addModel(const QString& name, const QString& url = {}) {
        const auto [place, isNew] = m_placeOfModel.try_emplace(name, m_suite.models.size());
        return isNew ? m_suite.models.emplace_back(SuiteModel{name, url}) : m_suite.models[place->second];
    }

    void addCase(std::vector<SuiteCase>& cases, const SuiteCase& added) {
        if (m_cases.emplace(added.name, added.backend).second)
            cases.push_back(added);
    }

private:
    Suite& m_suite;
    std::map<QString, std::size_t> m_placeOfModel;
    std::set<std::pair<QString, QString>> m_cases;
};

Suite readLmdeploy(const RuleNode& root) {
    QMap<QString, std::int64_t> tps;
    for (const auto& [name, node] : root["tp_config"].entries()) {
        tps[name] = node.string().toInt();
        if (tps[name] < 1)
            node.fail(Text::tr("Expected: %1.").arg(Text::tr("a whole number from 1")));
    }
    Suite suite{.columns = {"turbomind", "pytorch"}, .backends = {"turbomind", "pytorch", "merged"}};
    SuiteFiller filler(suite);
    const auto add = [&](const RuleNode& list, const char* backend, const QString& suffix) {
        for (const RuleNode& model : list.items()) {
            const SuiteCase added{nameOf(model) + suffix, backend,
                                  tps.value(nameOf(model).section('/', -1).section("-inner-", 0, 0), 1)};
            filler.addModel(added.name);
            filler.addCase(suite.cases, added);
            if (suffix != "-inner-w8a8")
                filler.addCase(suite.merged, {added.name, "merged", added.tp});
        }
    };
    // lmdeploy's own files misspell it.
    const std::array quantised{root["quatization_case_config"], root["quantization_case_config"]};
    add(root["turbomind_model"], "turbomind", {});
    for (const RuleNode& lists : quantised)
        for (const char* kind : {"w4a16", "kvint8", "kvint8_w4a16"})
            add(lists[kind], "turbomind", "-inner-" + QString(kind).replace('_', '-'));
    add(root["pytorch_model"], "pytorch", {});
    for (const RuleNode& lists : quantised)
        add(lists["w8a8"], "pytorch", "-inner-w8a8");
    return suite;
}

/// "ObjectDetection" for "detection", and "TextRecognition" for "text-recognition".
QString taskName(const QString& word) {
    static const QMap<QString, QString> irregular{{"detection", "ObjectDetection"},
                                                  {"instance-seg", "InstanceSegmentation"},
                                                  {"panoptic-seg", "PanopticSegmentation"}};
    QString name;
    for (const QString& part : word.split('-', Qt::SkipEmptyParts))
        name += part.front().toUpper() + part.mid(1);
    return irregular.value(word, name);
}

Suite readMmdeploy(const RuleNode& root) {
    Suite suite{.columns = {"onnxruntime", "tensorrt", "torchscript", "pplnn", "openvino", "ncnn"}, .hasTasks = true};
    suite.backends = suite.columns + QStringList{"ascend", "coreml", "rknn", "snpe", "tvm", "vacc", "sdk", "pytorch"};
    static const QRegularExpression separator("[_.-]");
    const QString repository = root["globals"]["repo_url"].url().remove(QRegularExpression("/+$"));
    SuiteFiller filler(suite);
    for (const RuleNode& model : root["models"].items()) {
        const QString name = nameOf(model.required("name"));
        const QString folder = model["model_configs"].strings().value(0).section('/', 0, -2);
        QStringList& tasks =
            filler.addModel(name, repository.isEmpty() || folder.isEmpty() ? repository : repository + '/' + folder)
                .tasks;
        for (const RuleNode& pipeline : model.required("pipelines").items()) {
            const RuleNode config = pipeline.required("deploy_config");
            const QString file = config.string().section('/', -1);
            const QStringList words = file.split(separator);
            const auto backend =
                std::ranges::find_if(words, [&suite](const QString& word) { return suite.backends.contains(word); });
            if (backend == words.end())
                config.fail(Text::tr("\"%1\" contains no backend's name. The backends are: %2.")
                                .arg(file)
                                .arg(suite.backends.join(", ")));
            filler.addCase(suite.cases, {name, *backend});
            if (const QString task = taskName(file.section('_', 0, 0)); !tasks.contains(task))
                tasks << task;
        }
    }
    return suite;
}

} // namespace

Suite loadSuite(const QString& path) {
    const RuleNode root = RuleNode::load(path, RuleNode::Kind::Suite);
    const bool isLmdeploy = root["turbomind_model"] || root["pytorch_model"];
    if (!isLmdeploy && !root["models"])
        root.fail(
            Text::tr("A suite has turbomind_model or pytorch_model, as for lmdeploy, or models, as for mmdeploy."));
    return isLmdeploy ? readLmdeploy(root) : readMmdeploy(root);
}

void Suite::requireBackend(const QString& backend) const {
    if (!backends.contains(backend))
        throw UsageError("wrong-usage", {}, Text::tr("The suite has no backend \"%1\".").arg(backend),
                         Text::tr("Expected: %1.").arg(backends.join(", ")));
}

std::vector<SuiteCase> Suite::select(const QString& backend, std::int64_t tp) const {
    if (!backend.isEmpty())
        requireBackend(backend);
    std::vector<SuiteCase> chosen = backend == "merged" ? merged : cases;
    std::erase_if(chosen, [&](const SuiteCase& each) {
        return (!backend.isEmpty() && each.backend != backend) || (tp != 0 && each.tp != tp);
    });
    return chosen;
}

Table caseTable(const std::vector<SuiteCase>& cases) {
    Table table{Text::tr("Cases"),
                {{"name", Text::tr("Name")}, {"backend", Text::tr("Backend")}, {"tp", Text::literal("TP"), Kind::Id}}};
    for (const SuiteCase& each : cases)
        table.rows.push_back({each.name, each.backend, each.tp});
    return table;
}

Table suiteGrid(const Suite& suite, const std::vector<SuiteCase>& cases, const QStringList& backends,
                const std::function<Cell(std::optional<std::size_t>)>& cellOf) {
    const Audience ofMmdeploy = suite.hasTasks ? Audience::All : Audience::Nobody;
    Table table{Text::tr("Suite"),
                {{"link", Text::tr("Model"), Kind::Link, Audience::Readers},
                 {"model", Text::tr("Model"), Kind::Text, Audience::Programs},
                 {"task", Text::tr("Task"), Kind::Text, ofMmdeploy}}};
    for (const QString& backend : backends)
        table.columns.push_back({backend, Text::literal(backend), Kind::Text, Audience::All,
                                 Text::tr("Whether the model runs on this backend or, after the gate, the outcome and "
                                          "baseline time / candidate time.")});
    table.columns.push_back(
        {"url", Text::tr("Link"), Kind::Text, suite.hasTasks ? Audience::Programs : Audience::Nobody});
    std::map<std::pair<QString, QString>, std::size_t> places;
    for (std::size_t index = 0; index < cases.size(); ++index)
        places[{cases[index].name, cases[index].backend}] = index;
    for (const SuiteModel& model : suite.models) {
        std::vector<Cell> row{QStringList{model.name, model.url}, model.name, model.tasks.join(", ")};
        for (const QString& backend : backends) {
            const auto place = places.find({model.name, backend});
            row.push_back(cellOf(place == places.end() ? std::nullopt : std::optional(place->second)));
        }
        row.emplace_back(model.url);
        table.rows.push_back(row);
    }
    return table;
}

QString devicesOfWorker(const QString& worker, std::int64_t tp) {
    const auto match = QRegularExpression(R"(gw(\d{1,6})$)").match(worker);
    QStringList devices;
    for (std::int64_t device = 0; match.hasMatch() && device < tp; ++device)
        devices << QString::number(match.captured(1).toInt() * tp + device);
    return devices.join(',');
}

Table planTable(const std::vector<SuiteCase>& cases, std::int64_t devices, const QString& variable) {
    Table table{Text::tr("Plan"),
                {{"wave", Text::tr("Wave"), Kind::Id},
                 {"worker", Text::tr("Worker")},
                 {"name", Text::tr("Name")},
                 {"backend", Text::tr("Backend")},
                 {"tp", Text::literal("TP"), Kind::Id},
                 {"devices", Text::tr("Devices"), Kind::Shapes, Audience::Programs},
                 {"environment", Text::tr("Environment")}}};
    std::map<std::int64_t, std::vector<SuiteCase>> ofTp;
    for (const SuiteCase& each : cases)
        ofTp[each.tp].push_back(each);
    std::int64_t wave = 0;
    for (const auto& [tp, alike] : ofTp) {
        if (tp > devices)
            throw UsageError(
                "wrong-usage", {},
                Text::tr("%1 needs %2 devices, but there are %3.").arg(alike.front().name).arg(tp).arg(devices),
                Text::tr("Give more devices, or choose smaller cases with --tp."));
        for (std::int64_t index = 0; index < std::ssize(alike); ++index) {
            wave += static_cast<int>(index % (devices / tp) == 0);
            const QString worker = "gw" + QString::number(index % (devices / tp));
            const QString own = devicesOfWorker(worker, tp);
            table.rows.push_back(
                {wave, worker, alike[index].name, alike[index].backend, tp, own, variable + '=' + own});
        }
    }
    return table;
}

} // namespace npulens
