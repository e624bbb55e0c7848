#include "tests/render/RenderRig.h"
#include "tests/support/Suite.h"
#include "core/io/LoadScene.h"
#include <QElapsedTimer>
#include <QOpenGLFramebufferObject>
#include <QPainter>
#include <numeric>
namespace bw {
class TestScratch : public QObject {
    Q_OBJECT
    static void setup(RenderRig& r){
        Progress p; auto l = loadScene(qEnvironmentVariable("F"), {}, p);
        if(!l) qFatal("%s", qPrintable(l.error().message));
        r.scene = l->scene; r.frame.display.grid = true;
        Box b = r.index().bounds(); double d = glm::length(b.size()) * (qEnvironmentVariableIsSet("Z") ? qEnvironmentVariable("Z").toDouble() : 0.8);
        r.look(b.centre() + glm::normalize(Vec3(0.6,0.55,1))*d, b.centre()); r.view().camera.height=d*0.9;
    }
    static Selection half(RenderRig& r, ElementKind k, EntityId e){ auto& m=r.scene.entity(e).mesh; Index n = k==ElementKind::Vertex?m.vertexCount():k==ElementKind::Edge?m.topology()->edgeCount():m.faceCount(); std::vector<Index> ids(n/2); std::iota(ids.begin(),ids.end(),n/2); return {k,{{e,ids}}}; }
private slots:
    void look(){
        RenderRig r; setup(r); r.view().size={{900,560}};
        QImage sheet(1800,1680,QImage::Format_RGB32); QPainter p(&sheet); int n=0;
        auto shot=[&](const char* t){ r.frame.panes[0].title=t; p.drawImage(n%2*900,n/2*560,r.draw()); r.draw().save(QString("/tmp/r%1.png").arg(n)); ++n; };
        Vec3 c=r.view().camera.target; std::vector<EntityId> seen;
        for(int i=0;i<400&&seen.size()<3;++i){ auto e=r.renderer().readId(r.frame,0,{{450+std::sin(i*2.4)*i,280+std::cos(i*2.4)*i*.6}}); if(e!=EntityId::None&&std::ranges::find(seen,e)==seen.end()) seen.push_back(e);} seen.resize(3,seen[0]);
        shot("Plain");
        r.frame.selection=Selection::ofOne(ElementKind::Entity,seen[1]); r.hover(ElementKind::Entity,seen[2]);
        r.overlay().line(c,c+Vec3(3,0,0),{Ink::AxisX,3}); r.overlay().line(c,c+Vec3(0,3,5),{Ink::Guide,1.5,1,Occlusion::Faint,true}); r.overlay().dot(c,{Ink::Snap,9}); r.overlay().label(c,{.text="2.50 m",.offset={0,-20}});
        r.overlay().triangle(LogicalPoint{{800,30}},LogicalPoint{{860,40}},LogicalPoint{{820,90}},{Ink::Button});
        shot("Object"); r.overlay()={};
        r.frame.mode=SelectMode::Vertex; r.frame.selection=half(r,ElementKind::Vertex,seen[1]); r.hover(ElementKind::Vertex,seen[2],3); shot("Vertex");
        r.frame.mode=SelectMode::Face; r.frame.selection=half(r,ElementKind::Face,seen[1]); r.hover(ElementKind::Face,seen[2],3); r.frame.display.checker=true; r.view().section=c.y; shot("Face"); r.view().section=Infinity; r.frame.display.checker=false;
        r.frame.mode=SelectMode::Edge; r.frame.selection=half(r,ElementKind::Edge,seen[1]); r.hover(ElementKind::Edge,seen[2],3); r.view().xray=true; shot("X-ray");
        r.view().camera.eye=c+Vec3(0,5,0); r.view().camera.orthographic=true; shot("Top");
        sheet.save("/tmp/rsheet.png");
    }
    void time(){
        RenderRig r; setup(r); r.view().size={{1280,720}}; QOpenGLFramebufferObject w(1280,720); w.bind();
        EntityId e=r.scene.entities().back()->id;
        auto t=[&](const char* name,int n,std::function<void(int)> f){ std::vector<double> v; for(int i=0;i<n;++i){ f(i); r.index(); QElapsedTimer k; k.start(); r.renderer().draw(r.frame,{1280,720}); r.renderer().finish(); v.push_back(k.nsecsElapsed()/1e6);} std::ranges::sort(v); printf("%s %.1f | ",name,v[(n-1)/2]); };
        auto orbit=[&](int){ r.view().camera.eye.x+=0.01; };
        auto rss=[]{QFile f("/proc/self/status"); f.open(QIODevice::ReadOnly); for(auto& l:f.readAll().split('\n')) if(l.startsWith("VmRSS")) printf("[%s] ",l.simplified().data());}; rss(); t("first",1,orbit); rss(); t("orbit",5,orbit);
        t("grid",5,[&](int i){r.frame.grid.offset=i*1e-3;});
        rss(); if(qEnvironmentVariableIsSet("Q")){puts("");return;}
        t("hoverEntity",5,[&](int i){ r.hover(ElementKind::Entity,e); r.frame.inspected.reset(); r.frame.mode=i%2?SelectMode::Object:SelectMode::Edge;});
        r.frame.mode=SelectMode::Vertex;
        t("hoverV",9,[&](int i){ r.hover(ElementKind::Vertex,e,i%8);});
        t("dots",5,[&](int i){ r.frame.mode=i%2?SelectMode::Vertex:SelectMode::Any;});
        t("previewV",3,[&](int){ r.frame.preview=half(r,ElementKind::Vertex,e);});
        t("previewF",3,[&](int){ r.frame.preview=half(r,ElementKind::Face,e);});
        r.frame.preview={}; r.frame.hover.reset(); r.view().xray=true; t("xray",3,orbit);
        puts(""); QFile f("/proc/self/status"); f.open(QIODevice::ReadOnly); for(auto& l:f.readAll().split('\n')) if(l.startsWith("VmRSS")) puts(l.data());
    }
};
BW_SUITE(TestScratch);
}
#include "TestScratch.moc"
