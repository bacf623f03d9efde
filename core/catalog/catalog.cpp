#include "core/catalog/catalog.h"

#include "core/advisor/advice_analysis.h"
#include "core/analyses/cluster/cluster_analysis.h"
#include "core/analyses/collectives/collectives_analysis.h"
#include "core/analyses/efficiency/efficiency_analysis.h"
#include "core/analyses/experts/experts_analysis.h"
#include "core/analyses/flame/flame_analysis.h"
#include "core/analyses/host/host_analysis.h"
#include "core/analyses/idle/idle_analysis.h"
#include "core/analyses/kernels/kernels_analysis.h"
#include "core/analyses/layers/layers_analysis.h"
#include "core/analyses/layout/layout_analysis.h"
#include "core/analyses/memory/memory_analysis.h"
#include "core/analyses/operators/operators_analysis.h"
#include "core/analyses/overlap/overlap_analysis.h"
#include "core/analyses/overview/overview_analysis.h"
#include "core/analyses/path/path_analysis.h"
#include "core/analyses/pipeline/pipeline_analysis.h"
#include "core/analyses/ranges/ranges_analysis.h"
#include "core/analyses/serving/serving_analysis.h"
#include "core/analyses/steps/steps_analysis.h"
#include "core/analyses/whatif/whatif_analysis.h"

#include <algorithm>

namespace npulens {

const std::vector<Analysis>& catalog() {
    static const std::vector<Analysis> analyses{
        overviewAnalysis(),    //
        adviceAnalysis(),      //
        whatIfAnalysis(),      //
        pathAnalysis(),        //
        idleAnalysis(),        //
        layersAnalysis(),      //
        efficiencyAnalysis(),  //
        servingAnalysis(),     //
        clusterAnalysis(),     //
        layoutAnalysis(),      //
        pipelineAnalysis(),    //
        overlapAnalysis(),     //
        collectivesAnalysis(), //
        expertsAnalysis(),     //
        operatorsAnalysis(),   //
        flameAnalysis(),       //
        stepsAnalysis(),       //
        memoryAnalysis(),      //
        hostAnalysis(),        //
        rangesAnalysis(),      //
        kernelsAnalysis(),     //
    };
    return analyses;
}

const Analysis& analysisCalled(const QString& id) {
    return catalog().at(std::ranges::find(catalog(), id, &Analysis::id) - catalog().begin());
}

} // namespace npulens
